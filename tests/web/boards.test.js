import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, inBrowser, see } from './browser.js';
import { Server } from './server.js';
import { TICKET_SECRET, ticketFor } from './tickets.js';

const QUICK = {
  DUNGEON_LEVELS: '1',
  MATCH_TICK_MS: '10',
  MATCH_COUNTDOWN_MS: '0',
  MATCH_SEATS: '2',
  TICKET_SECRET,
};
const PAGE_ROWS = 50;
const REFRESH_MS = 3000;
const ODD_ID = 'a-b_c.d:e@f|g';
const HOSTILE_NAME = `<img src=x onerror=alert(1)>\u2069\u202e${'W'.repeat(90)}`;

function runBots(server, ...options) {
  server.run('fairdelve-bot', server.url, ...options.map(String));
}

/** Runs in the page. Gives the id of the player's game, once it is live or, with `forfeits`, over. */
function visitGame({ hello, forfeits }) {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
  socket.onopen = () => send('hello', hello);
  return new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => {
      const { type, offer, gameId, code, message } = JSON.parse(data);
      if (type === 'welcome') send('fairness_offer_request');
      if (type === 'fairness_offer') send('start', { gameId: offer.body.gameId, clientSeed: 'seed' });
      if (type === 'game_update' && forfeits) send('forfeit');
      if (type === (forfeits ? 'game_over' : 'game_update')) resolve(gameId);
      if (type === 'error' && code !== 'in_game') reject(new Error(message));
    };
  }).finally(() => socket.close());
}

function startGame(page, playerId, name) {
  return page.evaluate(visitGame, { hello: { ticket: ticketFor(playerId), name } });
}

/** Gives up the player's live game, or a new one. */
function forfeitGame(page, playerId, name) {
  return page.evaluate(visitGame, { hello: { ticket: ticketFor(playerId), name }, forfeits: true });
}

async function ask(server, path) {
  return (await fetch(`${server.url}/api/${path}`)).json();
}

function waitForRows(page, count) {
  return page.waitForFunction((wanted) => document.querySelectorAll('tbody tr').length === wanted, count);
}

function linksIn(page, column) {
  return page
    .locator(`td.${column} a`)
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')));
}

function optionsOf(page, id) {
  return page.locator(`#${id} :is(option, label)`).allTextContents();
}

/** For changes that only a new visit shows. */
async function visitUntil(page, path, selector, text) {
  const deadline = Date.now() + 60_000;
  do {
    assert.ok(Date.now() < deadline, `${path} never showed ${text}`);
    await page.goto(path);
  } while ((await page.locator(selector).textContent()) !== text);
}

async function assertFitsPhone(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
}

test('a board lists the fastest first, in pages, and leads to each game and player', async (t) => {
  const server = await Server.start(t, { ...QUICK, DUNGEON_GENERATORS: 'maze' });
  runBots(server, '--players', PAGE_ROWS + 3, '--games', 1);
  const [{ id }] = (await ask(server, 'leaderboards')).ruleSets;
  const { rows } = await ask(server, `leaderboards/${id}/fastest?limit=100`);
  await inBrowser(server, {}, async (page) => {
    await page.goto('/leaderboards');
    await waitForRows(page, PAGE_ROWS);
    await page.getByRole('button', { name: 'More' }).click();
    await waitForRows(page, PAGE_ROWS + 3);
    assert.ok(await page.locator('#more').isHidden());
    assert.equal(await page.locator('tr:has(:focus) .place').textContent(), `${PAGE_ROWS + 1}`);

    assert.deepEqual(
      await page.locator('td.place').allTextContents(),
      rows.map((_, at) => `${at + 1}`),
    );
    const times = (await page.locator('td.value').allTextContents()).map((time) => {
      const [minutes, seconds] = time.split(':');
      return Math.round((minutes * 60 + Number(seconds)) * 1000);
    });
    assert.deepEqual(
      times,
      rows.map(({ value }) => value).sort((a, b) => a - b),
    );
    assert.deepEqual(
      await linksIn(page, 'action'),
      rows.map(({ replay }) => replay),
    );
    assert.deepEqual(
      await linksIn(page, 'players'),
      rows.map(({ playerId }) => `/players/${playerId}`),
    );

    await page.getByRole('link', { name: 'Replay' }).nth(1).click();
    await see(page, '#facts', rows[1].gameId);
  });
});

test('only boards that make sense are offered, and the address holds the choice', async (t) => {
  const server = await Server.start(t, QUICK);
  runBots(server, '--players', 2, '--games', 1, '--match', 'score', '--generator', 'maze');
  await inBrowser(server, {}, async (page) => {
    await page.goto('/leaderboards?dungeon=rooms&mode=nonsense');
    await see(page, '#status', 'Nobody has escaped here yet.');
    assert.deepEqual(await optionsOf(page, 'board'), ['Fastest escape']);
    await page.getByLabel('Dungeon').selectOption('Tunnel');
    assert.deepEqual(await optionsOf(page, 'board'), ['Fastest escape', 'Best score']);
    await page.getByLabel('Mode').selectOption('Survival');
    assert.deepEqual(await optionsOf(page, 'board'), ['Match wins']);

    await page.getByLabel('Dungeon').selectOption('Maze');
    const { modes, catalog } = await (await fetch(`${server.url}/api/info`)).json();
    const titleOf = (mode) => catalog.modes.find(({ name }) => name === mode).longTitle;
    const onMaze = Object.keys(modes).filter((mode) => modes[mode].includes('maze'));
    assert.deepEqual(await optionsOf(page, 'mode'), ['Solo', ...onMaze.map(titleOf)]);
    assert.ok(!onMaze.includes('survival'));
    await waitForRows(page, 1);
    await page.getByLabel('Match wins').press('ArrowLeft');
    await waitForRows(page, 2);
    assert.equal(await page.locator(':focus').inputValue(), 'score');
    assert.equal(new URL(page.url()).search, '?dungeon=maze&mode=score&board=score&period=all');
    await page.reload();
    await see(page, 'caption', 'Best score · Maze · Score match · All time');

    await page.locator('td.players a').first().click();
    await see(page, 'td.result', /\d.. of 2.*Escaped/);
  });
});

test('today’s board leaves out other days, and a slow answer doesn’t land on another board', async (t) => {
  const server = await Server.start(t, QUICK);
  runBots(server, '--generator', 'maze');
  const [{ endedAt }] = (await ask(server, 'results')).results;
  await inBrowser(server, {}, async (page) => {
    // The server's clock can't be set, and midnight may pass, so a date stands in for today.
    let today = new Date(endedAt).toISOString().slice(0, 10);
    await page.route(/api.*period=day/, (route) =>
      route.continue({ url: route.request().url().replace('period=day', `period=${today}`) }),
    );
    await page.goto('/leaderboards?period=day');
    await waitForRows(page, 1);
    today = '2001-01-01';
    await page.reload();
    await see(page, '#status', 'Nobody has escaped here today.');
    await page.getByLabel('All time').check();
    await waitForRows(page, 1);

    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route(/api.*period=all/, (route) => released.then(() => route.continue()));
    await page.reload();
    await page.getByLabel('Today').check();
    await see(page, '#status', 'today');
    const late = page.waitForEvent('requestfinished', (request) => request.url().includes('period=all'));
    release();
    await late;
    await page.evaluate(() => fetch('/health/live'));
    assert.equal(await page.locator('tbody tr').count(), 0);
  });
});

test('a mode and a dungeon that are no longer on offer keep their words and their boards', async (t) => {
  const server = await Server.start(t, QUICK);
  runBots(server, '--players', 2, '--games', 1, '--match', 'score', '--generator', 'maze');
  await server.restart({ MATCH_MODES: 'none', DUNGEON_GENERATORS: 'rooms' });
  await inBrowser(server, {}, async (page) => {
    await page.goto('/leaderboards?dungeon=maze&mode=score&board=score');
    await see(page, 'caption', 'Best score · Maze · Score match');
    await page.getByRole('link', { name: 'Replay' }).first().click();
    await see(page, '.outcome', 'The highest score that got out wins.');
  });
});

test('earlier rules keep their boards, after the current ones', async (t) => {
  const server = await Server.start(t, { ...QUICK, DUNGEON_GENERATORS: 'maze' });
  runBots(server);
  await server.restart({ DUNGEON_LEVELS: '2', CRYPTO_TYPE: 'BTC', BLOCK_TIME_MS: '300000' });
  runBots(server, '--players', 2, '--games', 1);
  await server.restart({ DUNGEON_LEVELS: '1', CRYPTO_TYPE: 'WOW' });
  await inBrowser(server, {}, async (page) => {
    await page.goto('/leaderboards?rules=unknown');
    await waitForRows(page, 1);
    assert.ok(await page.locator('#unknown-rules').isVisible());
    assert.deepEqual(await optionsOf(page, 'rules'), [
      'Current rules: 1 level · WOW · 1 game',
      'Earlier rules: 2 levels · BTC · 2 games',
    ]);
    await page.getByLabel('Rules').selectOption({ index: 1 });
    await page.reload();
    await waitForRows(page, 2);

    await page.locator('td.players a').first().click();
    await page.getByRole('link', { name: 'Maze · Solo', exact: true }).click();
    await waitForRows(page, 2);
    assert.match(await page.locator('#terms').textContent(), /^Earlier rules/);
  });
});

test('a history lists the newest first, in pages, and survives a lost server', async (t) => {
  const server = await Server.start(t, QUICK);
  runBots(server, '--ticket', ticketFor(ODD_ID), '--generator', 'maze', '--games', PAGE_ROWS);
  await inBrowser(server, { expected: /ERR_CONNECTION/ }, async (page) => {
    await page.goto('/leaderboards');
    const gameId = await forfeitGame(page, ODD_ID, 'Ada');
    await page.locator('td.players a').click();
    await see(page, 'h1', 'Ada');
    await see(page, '#identity', ODD_ID);
    await waitForRows(page, PAGE_ROWS);

    await server.stop();
    await page.getByRole('button', { name: 'More' }).click();
    await see(page, '#trouble', 'can’t be reached');
    await server.restart();
    await page.getByRole('button', { name: 'Try again' }).click();
    await waitForRows(page, PAGE_ROWS + 1);
    assert.equal(await page.locator('#trouble').textContent(), '');

    const { games } = await ask(server, `players/${encodeURIComponent(ODD_ID)}?limit=100`);
    assert.deepEqual(
      await linksIn(page, 'action'),
      games.map(({ replay }) => replay),
    );
    const results = await page.locator('td.result b').allTextContents();
    assert.deepEqual(results, ['Gave up', ...Array(PAGE_ROWS).fill('Escaped')]);
    await page.getByRole('link', { name: 'Replay' }).first().click();
    await see(page, '#facts', gameId);
  });
});

test('the live list follows the games, keeps the focus, and rests while hidden', async (t) => {
  const server = await Server.start(t, QUICK);
  await inBrowser(server, {}, async (page) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.goto('/watch');
    await see(page, '#status', 'Nobody is playing');
    const refreshTo = async (count) => {
      await page.clock.runFor(REFRESH_MS);
      await waitForRows(page, count);
    };
    const first = await startGame(page, 'ada', 'Ada');
    await refreshTo(1);
    await page.getByRole('link', { name: 'Watch: Ada' }).focus();
    const second = await startGame(page, 'account:0123456789', ' \u200b');
    await refreshTo(2);
    assert.deepEqual(await linksIn(page, 'action'), [`/watch/${second}`, `/watch/${first}`]);
    assert.deepEqual(await page.locator('.name').allTextContents(), ['Player accoun…6789', 'Ada']);

    await forfeitGame(page, 'ada');
    await forfeitGame(page, 'account:0123456789');
    await refreshTo(1);
    assert.equal(await page.locator('.gone :focus').getAttribute('href'), `/watch/${first}`);
    await page.locator(':focus').blur();
    await refreshTo(0);

    const setHidden = (value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    let requests = 0;
    page.on('request', () => requests++);
    await page.evaluate(setHidden, true);
    await page.clock.runFor(10 * REFRESH_MS);
    for (let seat = 0; seat <= PAGE_ROWS; seat++) await startGame(page, `player-${seat}`);
    assert.equal(requests, 0);
    await page.evaluate(setHidden, false);
    await waitForRows(page, PAGE_ROWS);
    await page.getByRole('button', { name: 'More' }).click();
    await waitForRows(page, PAGE_ROWS + 1);
  });
});

test('a hostile name stays text and fits a phone, until the operator hides it', async (t) => {
  const server = await Server.start(t, QUICK);
  runBots(server, '--ticket', ticketFor(ODD_ID), '--generator', 'maze');
  await inBrowser(server, PHONE, async (page) => {
    const paths = ['/leaderboards', `/players/${ODD_ID}`, '/watch'];
    await page.goto('/watch');
    await startGame(page, ODD_ID, HOSTILE_NAME);
    for (const path of paths) {
      await page.goto(path);
      assert.equal(await page.locator('bdi').textContent(), HOSTILE_NAME);
      assert.equal(await page.locator('img').count(), 0);
      await assertFitsPhone(page);
    }

    // It runs in the server's folder, where the default DATA_DIR is the server's.
    server.run('fairdelve-server', 'hide-name', ODD_ID);
    for (const path of paths) {
      await visitUntil(page, path, 'bdi', `Player ${ODD_ID}`);
      assert.doesNotMatch(await page.content(), /onerror/);
    }
  });
});

test('each page explains a refusal, and recovers from one that passes', async (t) => {
  const server = await Server.start(t, QUICK);
  runBots(server, '--ticket', ticketFor('ada'), '--generator', 'maze');
  await inBrowser(server, { expected: /status of (404|429|503)/ }, async (page) => {
    await page.goto('/players/nobody');
    await see(page, '#trouble', 'There is no such player.');
    assert.equal(await page.getByRole('button').count(), 0);

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await startGame(page, 'ada');
    for (const [path, status] of [
      ['/leaderboards', 503],
      ['/players/ada', 429],
      ['/watch', 429],
    ]) {
      await page.route('/api/**', (route) => route.fulfill({ status, json: { message: 'Not so fast.' } }));
      await page.goto(path);
      await see(page, '#trouble', 'The list can’t be loaded. Not so fast.');
      await page.unrouteAll({ behavior: 'wait' });
      await page.getByRole('button', { name: 'Try again' }).click();
      await waitForRows(page, 1);
    }
  });
});
