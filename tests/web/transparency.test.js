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
    for (const words of [
      /1 level.*An escape×1, and the rise/,
      'The rise0.4 for every 5:00 at risk, or 0.8 with the treasure, for up to 25:00',
      'A catchCosts 20% of the stake',
      'A match winThe pot: all the stakes, less 5% (Co-op: ×1)',
      'Solo ceiling×1.000Match ceiling×0.950 (Co-op: ×1.000)',
    ])
      await see(page, '#common-rules', words);
    await see(page, '#log-facts', (await (await fetch(`${server.url}/log/key`)).text()).trim());

    server.run('fairdelve-bot', server.url, '--generator', 'maze', '--games', '3');
    while ((await reportOf(server)).figures.games < 3) await sleep(100);
    await page.reload();
    await see(page, '#verdict', '✓ 2 checks passed');
    await see(page, '#totals', /Finished3.*over 3 seats/);
    await see(page, '#outcomes', 'Escaped');
    await see(page, '#deadlines', /Too few games.*3 games/s);
    assert.equal(await page.locator('#deciles .bar').count(), 10);
    for (const summary of await page.locator('summary:not(#rule-sets-title)').all()) await summary.click();
    const [played] = (await reportOf(server)).figures.ruleSets;
    await see(
      page,
      '#rule-sets',
      new RegExp(`ReturnCeilingMaze · Solo.*×${played.return.toFixed(3)}×1.000$`),
    );
    await see(page, '#no-safe-time', 'No game has had any');
    await see(page, '#keys', `${server.key} current`);
    await see(page, '#dungeons', /mazeFirstSide.*tickMs/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  });
});

test('fixed odds show their ceiling, and safe time its verdict', async (t) => {
  const fixed = { ESCAPE_MULTIPLIER: '2', TREASURE_MULTIPLIER: '3', MATCH_MODES: 'none' };
  const server = await Server.start(t, { DUNGEON_LEVELS: '1', ...fixed });
  server.run('fairdelve-bot', server.url, '--generator', 'maze');
  while ((await reportOf(server)).figures.games < 1) await sleep(100);
  await inBrowser(server, {}, async (page) => {
    await openChanged(page, await reportOf(server), ({ figures: { ruleSets } }) => {
      ruleSets[0].safeTime = { games: 40, ms: 3_600_000, voids: 1, expectedVoids: 12, verdict: 'suspicious' };
      ruleSets.push({ ...ruleSets[0], id: 'later', ceiling: null, safeTime: null, rules: null });
    });
    await see(
      page,
      '#common-rules',
      /×2, or ×3 with the treasureA catchCosts the whole stakeSolo ceiling×3.000/,
    );
    await see(page, '#rule-sets tr', /Maze · Solo.*×3.000$/);
    await see(page, '#rule-sets tr', /Unknown rules.*–$/);
    await see(page, '#safe-times', '60:00 in 40 games, which would void 12.0 on average. Outages voided 1.');
    await see(page, '#safe-times .failed', 'Suspicious');
    assert.ok(await page.locator('#no-safe-time').isHidden());
  });
});

test('a forged checkpoint or voucher fails, and no check passes unless it ran', async (t) => {
  const [server, other] = await Promise.all([Server.start(t), Server.start(t)]);
  const [report, foreign] = await Promise.all([server, other].map(reportOf));
  const { checkpoint, logKey } = foreign;
  const forgeries = [
    ["checkpoint isn't signed", (json) => (json.checkpoint = json.checkpoint.replace(/\n\d+\n/, '\n999\n'))],
    ['no signed checkpoint', (json) => (json.checkpoint = '<img src=x>')],
    ["doesn't vouch", (json) => Object.assign(json, { checkpoint, logKey })],
    ["doesn't vouch", (json) => signAgain(other, json.vouchers[0])],
  ];
  await inBrowser(server, { expected: /503/ }, async (page) => {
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

    await page.route('**/verifier.wasm', (route) => route.fulfill({ status: 503 }));
    await page.reload();
    await see(page, '#trouble', 'can’t be loaded');
    assert.equal(await page.locator('#report').isVisible(), false);
  });
  // A page that has no WebCrypto runs the same checks.
  await inBrowser(server, { host: INSECURE_HOST }, async (page) => {
    await page.goto('/transparency');
    await see(page, '#verdict', '2 checks passed');
  });
});
