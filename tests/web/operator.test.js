import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { SERVER_IS_DOWN, downloadAndVerify, inBrowser, recordCheckOf, see } from './browser.js';
import { startChain } from './chain.js';
import { Player } from './player.js';
import { Server } from './server.js';
import { TICKET_SECRET, ticketFor } from './tickets.js';

test('the height in the race is shown, moves on in the grace time, and ends a game', async (t) => {
  const chain = await startChain(t);
  const server = await Server.start(t, chain.settings);
  await inBrowser(server, SERVER_IS_DOWN, async (page) => {
    const player = new Player(page);
    await player.begin();
    await see(page, '#clock-name', 'XMR #3000001');
    chain.height += 1;
    await see(page, '#clock-name', 'XMR #3000002');
    await page.reload();
    await see(page, '#clock-name', 'XMR #3000002');
    await player.giveUp();

    await server.restart({ GAME_START_GRACE_MS: '0' });
    await player.begin();
    await player.step('wait');
    chain.height += 1;
    await see(page, '#ending', 'XMR block 3000002 landed');
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
  });
});

test('a game on a test network says so while it is played, at its end and on its page', async (t) => {
  const server = await Server.start(t, (await startChain(t, 'fakechain')).settings);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    await see(page, '#clock-name', 'Test XMR #3000001');
    await player.giveUp();
    await see(page, '#ending', 'on the test network regtest');
    await page.goto(await page.locator('#ending a[href*="/verify/"]').first().getAttribute('href'));
    await see(page, '#outcome', 'on the test network regtest');
  });
});

test('over TLS, a ticket in the address fixes the player and leaves the address', async (t) => {
  const server = await Server.start(t, { TICKET_SECRET, TICKETS_REQUIRED: 'true' });
  const [TLS_CERT_FILE, TLS_KEY_FILE] = ['cert.pem', 'key.pem'].map((name) => join(server.folder, name));
  const words = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=test'];
  execFileSync('openssl', [...words, '-out', TLS_CERT_FILE, '-keyout', TLS_KEY_FILE], { stdio: 'ignore' });
  await server.restart({ TLS_CERT_FILE, TLS_KEY_FILE, ALLOWED_ORIGINS: 'https://site.test' });
  const baseURL = `https://127.0.0.1:${server.port}`;

  await inBrowser(server, { baseURL, ignoreHTTPSErrors: true }, async (page) => {
    const player = new Player(page);
    await page.goto('/');
    await see(page, '#refused', 'needs a ticket');
    await page.goto(`/?late#ticket=${ticketFor('ann', -1)}`);
    await see(page, '#refused', 'it has expired');
    await page.goto(`/#ticket=${ticketFor('ann')}`);
    await see(page, '#terms', 'level');
    assert.equal(page.url(), `${baseURL}/`);
    await player.begin();
    await player.giveUp();
    const { results } = await page.evaluate(async () => (await fetch('/api/results')).json());
    assert.deepEqual(
      results.map(({ seats }) => seats),
      [[{ playerId: 'ann', outcome: 'forfeit', depth: 1, treasure: false, multiplierMilli: 0, score: 0 }]],
    );
  });
});
