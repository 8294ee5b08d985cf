import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { INSECURE_HOST, PHONE, inBrowser, see } from './browser.js';
import { signAgain } from './cheat.js';
import { Server } from './server.js';

async function reportOf(server) {
  return (await fetch(`${server.url}/api/transparency`)).json();
}

/** Loads the page with a changed copy of the server's report. */
async function openChanged(page, report, change) {
  const json = structuredClone(report);
  change(json);
  await page.route('/api/transparency', (route) => route.fulfill({ json }), { times: 1 });
  await page.goto('/transparency');
}

test('the page goes from a new server to one with games, and fits a phone', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '1' });
  await inBrowser(server, { ...PHONE, expected: /status of 503/ }, async (page) => {
    await page.route('/api/transparency', (route) => route.fulfill({ status: 503 }), { times: 1 });
    await page.goto('/');
    await page.getByRole('link', { name: 'Transparency' }).click();
    await see(page, '#trouble', 'can’t be loaded');
    await page.getByRole('button', { name: 'Try again' }).click();
    await see(page, '#verdict', '✓ 2 checks passed');
    await see(page, '#no-games', 'No game has finished');
    await see(page, '#audit', `fairdelve-verify audit ${server.url}`);
    await see(page, '#common-rules', /1 level.*×2, or ×3 with the treasure/);
    await see(page, '#log-facts', (await (await fetch(`${server.url}/log/key`)).text()).trim());

    server.run('fairdelve-bot', server.url, '--generator', 'maze', '--games', '3');
    while ((await reportOf(server)).figures.games < 3) await sleep(100);
    await page.reload();
    await see(page, '#verdict', '✓ 2 checks passed');
    await see(page, '#totals', /Finished3.*over 3 seats/);
    await see(page, '#outcomes', 'Escaped');
    await see(page, '#deadlines', /Too few games.*3 games/s);
    assert.equal(await page.locator('#deciles .bar').count(), 10);
    for (const summary of await page.locator('summary').all()) await summary.click();
    await see(page, '#rule-sets', 'Maze · Solo');
    await see(page, '#keys', `${server.key} current`);
    await see(page, '#dungeons', /mazeFirstSide.*tickMs/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  });
});

test('a forged checkpoint or voucher fails, and no check passes unless it ran', async (t) => {
  const [server, other] = await Promise.all([Server.start(t), Server.start(t)]);
  const [report, foreign] = await Promise.all([server, other].map(reportOf));
  const { checkpoint, logKey } = foreign;
  const forgeries = [
    ['checkpoint isn’t signed', (json) => (json.checkpoint = json.checkpoint.replace(/\n\d+\n/, '\n999\n'))],
    ['checkpoint is malformed', (json) => (json.checkpoint = '<img src=x>')],
    ['hasn’t vouched', (json) => Object.assign(json, { checkpoint, logKey })],
    ['hasn’t vouched', (json) => signAgain(other, json.vouchers[0])],
  ];
  await inBrowser(server, {}, async (page) => {
    for (const [warning, forge] of forgeries) {
      await openChanged(page, report, forge);
      await see(page, '#log.failed #verdict', warning);
      assert.equal(await page.locator('img').count(), 0);
    }

    await page.evaluate((key) => localStorage.setItem('fairdelve.serverKey', key), server.key);
    await openChanged(page, foreign, ({ figures }) => {
      figures.games = 100;
      figures.void = { games: 25, rate: 0.25, reasons: { server_down: 25 } };
      const deciles = [55, 5, 5, 5, 5, 5, 5, 5, 5, 5];
      figures.deadlines = { games: 100, deciles, chiSquare: 225, p: 0, verdict: 'suspicious' };
    });
    await see(page, '#other-key', 'isn’t the one that you trust');
    await see(page, '#breakdown', /25 games · 25%.*server was down.*Suspicious.*p < 0.001/s);

    await page.addInitScript(() => {
      crypto.subtle.importKey = () => Promise.reject(new DOMException('', 'NotSupportedError'));
    });
    await page.reload();
    await see(page, '#log', /0 of 2 checks passed.*has no Ed25519/s);
  });
  await inBrowser(server, { host: INSECURE_HOST }, async (page) => {
    await page.goto('/transparency');
    await see(page, '#verdict', 'No checks ran');
  });
});
