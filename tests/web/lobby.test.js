import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  SERVER_IS_DOWN,
  SMALL,
  downloadAndVerify,
  hear,
  holdClocks,
  inBrowser,
  recordCheckOf,
  see,
} from './browser.js';
import { LOSE, interfere } from './cheat.js';
import { Player } from './player.js';
import { QUICK_MATCHES, Rival, seatPair } from './rival.js';
import { Server } from './server.js';

test('a room shows who waits and for whom, through a new name, a reload and a leaving', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  const device = { ...SMALL, permissions: ['clipboard-read', 'clipboard-write'] };
  await inBrowser(server, device, async (page, stranger) => {
    const link = await new Rival(page).openRoom('Co-op', 'Ada', 3);
    await see(page, '#lobby', /Ada.*you.*Free seat.*Free seat.*Waiting for a second player/s);
    await page.locator('#lobby').getByRole('button', { name: 'Copy link' }).click();
    await hear(page, 'Copied');
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

    const guest = new Rival(await stranger());
    await guest.followLink(link.replace('coop', 'race'));
    await see(guest.page, '#start-status', /./);
    assert.equal(guest.last('error').code, 'bad_message');
    await guest.followLink(link, 'Beau');
    await see(page, '#lobby', /Ada.*Beau.*Free seat.*Start when all are here/s);
    await guest.page.getByLabel('Your name here').fill('Bo');
    await guest.page.keyboard.press('Enter');
    await see(page, '#lobby', /Ada.*Bo.*Free seat/s);
    await guest.page.reload();
    await see(guest.page, '#lobby', /Ada.*Bo.*you.*Waiting for Ada to start/s);
    await page.reload();
    await see(page, '#lobby', /Bo.*Ada.*you.*Start when all are here/s);

    await guest.page.getByRole('button', { name: 'Leave' }).click();
    await see(page, '#lobby', 'Waiting for a second player');
    assert.equal(guest.page.url(), `${server.url}/`);
    await guest.page.locator('#play').click();
    await guest.reach(0);
  });
});

test('a player who withholds a seed is told why they are kept out, and the others play at once', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, MATCH_SEATS: '3', REVEAL_MS: '3000' });
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, bo, mute] = [new Rival(page), new Rival(await stranger()), new Rival(await stranger())];
    await interfere(mute.page, { start: () => LOSE });
    for (const rival of [ada, bo, mute]) await rival.queue('Race');
    for (const rival of [ada, bo]) await rival.beSeated();
    assert.equal(ada.last('roster').roster.body.seats.length, 2);

    await mute.queue('Race');
    await see(mute.page, '#start-status', /public queues are closed to you for \d+ s/);
  });
});

test('a countdown comes before the first tick', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, MATCH_COUNTDOWN_MS: '60000' });
  await inBrowser(server, SMALL, async (page) => {
    await holdClocks(page);
    const ada = new Rival(page);
    const room = new URL(await ada.openRoom('Race', 'Ada', 2)).hash.match(/room=(\w+)/)[1];
    server.seatBot(t, 'race', room);
    await ada.startRoom();
    await ada.beSeated();
    await see(page, '#countdown', /^\s*\d\d\s+Be the first one out/);
    await page.evaluate(() => (globalThis.shift.system += 60_000));
    await hear(page, 'Go!');
    assert.ok(await page.locator('#countdown').isHidden());
  });
});

test('an offer that another player walks out on is replaced, and leaves no trace in the record', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, mute, bo] = [new Rival(page), new Rival(await stranger()), new Rival(await stranger())];
    await interfere(mute.page, { seal: () => LOSE });
    for (const rival of [ada, mute]) await rival.queue('Survival');
    await see(page, '#lobby', 'Sealing the seeds');
    await ada.until(() => ada.sent.some(({ type }) => type === 'seal'));
    await mute.page.goto('about:blank');
    await see(page, '#lobby', 'Waiting for a second player');
    await bo.queue('Survival');
    await bo.beSeated();
    await bo.sendForfeit();
    await see(page, '#ending', /You won.*✓ 7 checks passed/s);
    assert.equal(ada.sent.filter(({ type }) => type === 'seal').length, 2);
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
  });
});

test('a match that is cancelled says so, and its rematch outlasts a restart, but not its mode', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, { ...SMALL, ...SERVER_IS_DOWN }, async (page, stranger) => {
    const [ada, mute] = [new Rival(page), new Rival(await stranger())];
    await interfere(mute.page, { start: () => LOSE });
    await mute.queue('Race', 'Bo');
    await see(mute.page, '#lobby', 'Waiting for a second player');
    await ada.queue('Race');
    await ada.until(() => ada.last('roster'));
    await server.restart();
    await see(page, '#ending', /Cancelled.*✓ 4 checks passed/s);
    const report = await downloadAndVerify(server, page, '#ending');
    assert.deepEqual([report.reason, report.seat], ['server_down', ada.last('roster').seat]);

    await page.getByRole('button', { name: 'Rematch' }).click();
    await see(page, '#lobby', /Rematch.*Race/s);
    await page.getByLabel('Your name here').fill('Ada');
    await page.keyboard.press('Enter');
    await see(page, '#lobby', /Rematch.*Ada/s);
    ada.received.length = 0;
    await server.restart();
    await ada.until(() => ada.last('match_lobby')?.rematchOf === report.gameId);

    await server.restart({ MATCH_MODES: 'coop' });
    await see(page, '#start-status', 'no longer on offer');
    await page.getByRole('radio', { name: 'Co-op' }).check();
    await page.getByRole('button', { name: 'Find a match' }).click();
    await see(page, '#lobby', 'Waiting for a second player');
  });
});

test('a link that names no mode opens a room of the first, once the catalog can be had', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, { ...SMALL, expected: /status of 429/ }, async (page) => {
    await page.route('/api/info', (route) => route.fulfill({ status: 429 }), { times: 1 });
    await new Rival(page).followLink('/#room=plain');
    await see(page, '#lobby', /Race.*The first one out wins/s);
  });
});

test('a seat comes back after a reload and after a restart, with its record', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, { ...SMALL, ...SERVER_IS_DOWN }, async (page, stranger) => {
    const [ada, bo] = await seatPair([page, await stranger()], 'Race');
    await ada.stepAside();
    await page.reload();
    await hear(page, 'Back in the game');
    await ada.stepAside();

    await server.stop();
    for (const rival of [ada, bo]) await see(rival.page, '#connection', 'Offline');
    await page.evaluate(() => (globalThis.announced = []));
    await server.restart();
    for (const rival of [ada, bo]) await hear(rival.page, 'Back in the game');
    await ada.stepAside();
    for (const rival of [ada, bo]) await rival.sendForfeit();
    for (const rival of [ada, bo]) {
      await see(rival.page, '#ending', /Nobody was left in play.*took the pot of ×1\.9.*✓ 7 checks passed/s);
      const report = await downloadAndVerify(server, rival.page, '#ending');
      assert.ok(recordCheckOf(report));
      assert.deepEqual(report.notes, []);
    }
  });
});

test('a seat that is out may leave and play on, and gets its proof later', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, { ...SMALL, expected: /status of 409/ }, async (page, stranger) => {
    const [ada, bo] = await seatPair([page, await stranger()], 'Race');
    const { gameId } = ada.view;
    await ada.stepAside();
    await ada.sendForfeit();
    await see(page, '#sidelines', 'Gave up');
    await page.reload();
    await see(page, '#standings', /Bo.*In play.*Ada.*Gave up/s);
    await see(page, '#hud', /1 \/ 1.*Pot\s+×1\.9/s);
    await page.getByRole('button', { name: 'Leave the match' }).click();
    await page.getByRole('radio', { name: 'Solo' }).check();
    await page.locator('#play').click();
    await ada.reach(0);
    assert.ok(await page.locator('#standings').isHidden());
    await page.keyboard.press('g');
    await see(page, '#history', 'A match that you left');
    await page.keyboard.press('Escape');

    await bo.sendForfeit();
    await see(bo.page, '#ending .won', /You won.*by staying in play the longest/s);
    await page.keyboard.press('g');
    await see(page, '#history', /You came 2nd of 2.*Bo took the pot of ×1\.9.*✓ 7 checks passed/s);
    const report = await downloadAndVerify(server, page, '#history');
    assert.deepEqual([report.gameId, report.outcome, report.notes], [gameId, 'forfeit', []]);
    assert.ok(recordCheckOf(report));
  });
});

test('a room’s link waits for a game that is still open, and is offered at its end', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const link = await new Rival(await stranger()).openRoom('Race', 'Bo', 3);
    const player = new Player(page);
    await player.begin();
    await page.goto('about:blank');
    await page.goto(link);
    await hear(page, 'Finish this game before you join the room');
    await player.giveUp();
    await page.getByRole('button', { name: 'Join the room from your link' }).click();
    await page.getByRole('button', { name: 'Join the room', exact: true }).click();
    await see(page, '#lobby', /Private room.*Bo.*you/s);
  });
});
