import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { Stage } from '../site/programs.js';
import { PATIENCE_MS, PHONE, findChromium, see } from './browser.js';
import { Player } from './player.js';
import { freePort } from './ports.js';
import { Server } from './server.js';
import { TICKET_SECRET, betFor, ticketFor } from './tickets.js';

const ADMIN_TOKEN = 'a-token-of-thirty-two-bytes-or-more';
const ODDS = { DUNGEON_LEVELS: '1', TREASURE_MULTIPLIER: '2.5', ALLOW_BEATABLE_ODDS: 'true' };

async function openHall(t) {
  const SITE_PORT = await freePort();
  const ALLOWED_ORIGINS = `http://127.0.0.1:${SITE_PORT}`;
  const server = await Server.start(t, { TICKET_SECRET, ADMIN_TOKEN, ALLOWED_ORIGINS, ...ODDS });
  return { server, site: await new Stage(t).startSite(server, { SITE_PORT, ADMIN_TOKEN }) };
}

/** An empty page on an origin of its own. */
async function otherSite(t) {
  const http = createServer((_, response) =>
    response
      .setHeader('Content-Type', 'text/html')
      .end('<!doctype html><link rel="icon" href="data:,"><body>'),
  );
  await once(http.listen(0, '127.0.0.1'), 'listening');
  t.after(() => http.close());
  const { port } = http.address();
  return { port, url: `http://127.0.0.1:${port}` };
}

/** Like `inBrowser`, for a story that takes place on several ports. */
async function inChromium({ expected = /$^/, ...device }, story) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const faults = [];
  try {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on(
      'console',
      (line) => line.type() === 'error' && !expected.test(line.text()) && faults.push(line.text()),
    );
    await story(await context.newPage());
  } finally {
    await browser.close();
  }
  // Chromium says that of each `autofocus` in a frame, even in a dialog that isn't open.
  assert.deepEqual(
    faults.filter((text) => !text.startsWith('Blocked autofocusing')),
    [],
  );
}

async function enter(page, site, name) {
  await page.addInitScript(() => {
    globalThis.heard = [];
    addEventListener('message', ({ data }) => globalThis.heard.push(data));
  });
  const player = new Player(page);
  await page.goto(site.url);
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Enter' }).click();
  await page.locator('#bet:enabled').waitFor();
  player.page = page.frames()[1];
  return { player, game: player.page };
}

function heardBy(page, type) {
  return page.evaluate(
    (wanted) => globalThis.heard.filter(({ type }) => type === wanted),
    `fairdelve:${type}`,
  );
}

/** Runs in a page, and settles once the frame has loaded or been refused. */
function addFrame(src) {
  return new Promise((onload) => {
    document.body.append(Object.assign(document.createElement('iframe'), { src, onload: () => onload() }));
  });
}

test('a player bets, wins, and bets again inside the example’s frame', async (t) => {
  const { site } = await openHall(t);
  await inChromium({}, async (page) => {
    const { player, game } = await enter(page, site, '<b>Ada</b>');
    await see(page, '#account', '<b>Ada</b> 10,000 coins');
    await see(game, '#start-bet', 'Free play');
    await page.getByLabel('Stake').fill('101');
    await page.getByRole('button', { name: 'Bet', exact: true }).click();
    await see(game, '#start-bet', /101\s.?coins/);
    await see(page, '#balance', '9,899');
    await game.locator('#play').click();
    await player.reach(0);
    await player.step('wait');
    await see(game, '#bet-chip', '101');
    await player.win();
    await see(game, '#ending .payout', '252');
    await see(page, '#balance', '10,151');

    await page.getByLabel('Stake').fill('40');
    await game.getByRole('button', { name: 'Bet again' }).click();
    await player.reach(0);
    await player.step('wait');
    await see(game, '#bet-chip', '40');
    await player.giveUp();
    await see(page, '#bets', /Stake 40 paid 0.*Stake 101 paid 252/);
    await see(page, '#balance', '10,111');

    await page.waitForFunction(
      () => globalThis.heard.filter(({ type }) => type.endsWith('game_end')).length === 2,
    );
    const [starts, ends] = [await heardBy(page, 'game_start'), await heardBy(page, 'game_end')];
    assert.deepEqual(
      ends.map(({ bet, outcome, multiplierMilli, payout }) => [bet.amount, outcome, multiplierMilli, payout]),
      [
        ['101', 'escaped', 2500, '252'],
        ['40', 'forfeit', 0, '0'],
      ],
    );
    const gameAndBet = ({ gameId, bet }) => [gameId, bet];
    assert.deepEqual(starts.map(gameAndBet), ends.map(gameAndBet));
  });
});

test('on a phone the frame asks for a ticket, shows a refusal, and lets go of a bet that is taken back', async (t) => {
  const { site } = await openHall(t);
  await inChromium({ ...PHONE, expected: /status of 402/ }, async (page) => {
    const { player, game } = await enter(page, site, 'Ada');
    await page.getByLabel('Stake').fill('10001');
    await game.locator('#ask-for-ticket').click();
    await see(game, '#start', 'That is more than your balance.');
    await page.getByLabel('Stake').fill('500');
    await game.locator('#ask-for-ticket').click();
    await see(game, '#start-bet', /500\s.?coins/);
    await see(page, '#balance', '9,500');
    await page.getByRole('button', { name: 'Take back' }).click();
    await see(page, '#balance', '10,000');
    await see(game, '#start-bet', 'Free play');
    await game.locator('#play').click();
    await player.reach(0);
    assert.equal(player.last('game_start').gameProof.body.seats[0].bet, undefined);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});

test('a page on another origin can frame neither the game nor the site', async (t) => {
  const { server, site } = await openHall(t);
  const other = await otherSite(t);
  await inChromium({ expected: /frame-ancestors|X-Frame-Options/ }, async (page) => {
    const framesFrom = async (url) => {
      await page.goto(other.url);
      await page.evaluate(addFrame, url);
      return (await page.frames()[1].locator('#play, #sign-up').count()) > 0;
    };
    const link = `${server.url}/#ticket=${ticketFor('ann')}`;
    assert.equal(await framesFrom(link), false);
    assert.equal(await framesFrom(site.url), false);
    await server.restart({ ALLOWED_ORIGINS: '*' });
    assert.equal(await framesFrom(link), false);
    await server.restart({ ALLOWED_ORIGINS: other.url });
    assert.equal(await framesFrom(link), true);
  });
});

test('a page on another origin can’t pass the game a ticket, or make the site take a stake', async (t) => {
  const { site } = await openHall(t);
  const other = await otherSite(t);
  await inChromium({}, async (opener) => {
    await opener.goto(other.url);
    // A page that opens the site can reach both its window and its frame's.
    const [page] = await Promise.all([
      opener.waitForEvent('popup'),
      opener.evaluate(() => void (globalThis.opened = open())),
    ]);
    const { game } = await enter(page, site, 'Ada');
    const [{ playerId }] = await heardBy(page, 'ready');
    const ticket = betFor(playerId, { id: 'b-1', amount: '777' });
    await opener.evaluate((ticket) => {
      globalThis.opened.frames[0].postMessage({ type: 'fairdelve:ticket', ticket }, '*');
      globalThis.opened.postMessage({ type: 'fairdelve:ticket_request', mode: null, generator: null }, '*');
    }, ticket);
    for (const target of [game, page])
      await target.waitForFunction(() => globalThis.heard.some(({ type }) => type.includes(':ticket')));
    assert.equal(await game.locator('#start-bet').textContent(), 'Free play');

    // From the parent, the same ticket is taken.
    await page.evaluate((ticket) => frames[0].postMessage({ type: 'fairdelve:ticket', ticket }, '*'), ticket);
    await see(game, '#start-bet', '777');
    assert.deepEqual(await page.evaluate(async () => (await (await fetch('/api/account')).json()).bets), []);
  });
});
