// The console's page.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { device, until, wait } from '../client/devices.js';
import { Relay } from '../client/relay.js';
import { PHONE, inBrowser, pictureOf, see } from './browser.js';
import { Server } from './server.js';
import { TICKET_SECRET, betFor } from './tickets.js';

const ADMIN_TOKEN = 'a-token-of-thirty-two-bytes-or-more';
const SETTINGS = { ADMIN_TOKEN, TICKET_SECRET, ALLOW_BEATABLE_ODDS: 'true' };
const HOSTILE = `<img src=x onerror=alert(1)>\u202e${'W'.repeat(90)}`;
/** Longer than the page waits between two refreshes. */
const A_WHILE_MS = 10_000;

function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

async function signIn(page, token = ADMIN_TOKEN) {
  await page.fill('#token', token);
  await press(page, 'Sign in');
}

async function lookUp(page, id) {
  await page.fill('#sought', id);
  await press(page, 'Look up');
}

async function agree(page, button, text = '') {
  await press(page, button);
  await page.fill('#answer', text);
  await page.click('#agree');
}

async function statusOf({ url }) {
  return (await fetch(`${url}/admin/status`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } })).json();
}

async function assertFitsAsText(page) {
  assert.equal(await page.locator('img').count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
}

test('a wrong token is sent once, and the right one is kept in the tab alone', async (t) => {
  const server = await Server.start(t, SETTINGS);
  await inBrowser(server, { expected: /status of 401|ERR_CONNECTION|ERR_EMPTY/ }, async (page) => {
    const sent = [];
    let refusals = 0;
    page.on('request', (request) => request.resourceType() === 'fetch' && sent.push(request.url()));
    page.on('response', (response) => (refusals += Number(response.status() === 401)));
    await page.clock.install();
    await page.goto('/admin');
    await signIn(page, 'tökén');
    await see(page, '#sign-in-trouble', 'ASCII');
    await signIn(page, 'a-guess');
    await see(page, '#sign-in-trouble', 'isn’t this server’s token');
    await page.clock.runFor(A_WHILE_MS);
    await page.reload();
    await page.locator('#token').waitFor();
    assert.deepEqual(sent, [`${server.url}/admin/status`]);

    await signIn(page);
    await see(page, '#online', 'Nobody is online');
    await page.reload();
    await see(page, '#sums', 'No bet was settled');
    assert.ok(!JSON.stringify([page.url(), await page.context().storageState()]).includes(ADMIN_TOKEN));
    await press(page, 'Sign out');
    await page.locator('#token').waitFor();
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);

    await signIn(page);
    await see(page, '#sums', 'No bet was settled');
    await server.restart({ ADMIN_TOKEN: `${ADMIN_TOKEN}-2` });
    await see(page, '#sign-in-trouble', 'no longer takes that token');
    await page.clock.runFor(A_WHILE_MS);
    await signIn(page, `${ADMIN_TOKEN}-2`);
    await page.locator('#console').waitFor();
    assert.equal(refusals, 2);
  });
});

test('on a phone, a dispute is followed from the player to the replay, and a hostile name stays text', async (t) => {
  const server = await Server.start(t, SETTINGS);
  const relay = await Relay.start(t, server);
  const ticket = betFor('ann|1', { id: 'bet-1', amount: '9007199254740993001', currency: '<img/src=x>' });
  const game = await (await device(t, relay, { ticket, name: HOSTILE })).play();
  await wait(game, 3);
  relay.cut();

  await inBrowser(server, { ...PHONE, expected: /status of 404/ }, async (page) => {
    await page.goto('/admin/');
    await signIn(page);
    await see(page, '#live', HOSTILE);
    await see(page, '#online', 'ann|1');
    await assertFitsAsText(page);
    await page.click('#online a');
    await see(page, '#player-facts', HOSTILE);
    await assertFitsAsText(page);
    await page.getByRole('link', { name: 'bet-1' }).click();
    await see(page, '#bet-facts', '9,007,199,254,740,993,001');
    await page.click('#bet-facts a[href^="#game"]');
    await see(page, '#incidents', /began.*1 dropped.*1 connected/);
    assert.equal(await page.locator('#lanes .gap').count(), 1);

    await until(() => game.forfeit());
    await see(page, '#incidents', 'The game ended');
    await see(page, '#replay-status', 'checks passed');
    await see(page, '#story', 'The run was given up');
    await see(page, '#run-status', 'move 0 of 3');
    await press(page, 'One move on');
    await see(page, '#run-status', 'move 1 of 3');
    const drawn = await pictureOf(page, '#run-map');
    const blank = await page.locator('#run-map').evaluate((canvas) => canvas.cloneNode().toDataURL());
    assert.notEqual(drawn, blank);
    assert.equal(await page.getAttribute('#verify', 'href'), `/verify/${game.id}`);
    await assertFitsAsText(page);

    await lookUp(page, '<img src=x>');
    await see(page, '#no-record', 'no record of <img src=x>');
    await lookUp(page, ` ${game.id} `);
    await see(page, '#run-status', 'move 0 of 3');
    await lookUp(page, 'bet-1');
    await see(page, '#bet-facts', 'Settled');
    await lookUp(page, 'ann|1');
    await see(page, '#player-games', 'Gave up');

    await agree(page, 'Ban', HOSTILE);
    await see(page, '#player-facts', 'Banned');
    await agree(page, 'Erase the name');
    await see(page, '#player-facts', 'None');
    await page.click('#to-overview');
    await see(page, '#bans', HOSTILE);
    await see(page, '#actions', /Erased the name of ann\|1.*Banned ann\|1/);
    for (const table of ['#sums', '#days']) {
      await see(page, table, '<img/src=x>');
      const cells = await page.locator(`${table} td.number`).allTextContents();
      assert.deepEqual(cells, ['1', '9,007,199,254,740,993,001', '0', '9,007,199,254,740,993,001']);
    }
    await assertFitsAsText(page);
    await agree(page, 'Unban ann|1');
    await see(page, '#bans', 'Nobody is banned');
  });
});

test('an operator pauses, cancels a bet and reloads the rules, and is asked first', async (t) => {
  const server = await Server.start(t, SETTINGS);
  const RULES_FILE = join(server.folder, 'rules.json');
  writeFileSync(RULES_FILE, '{"levels": 2}');
  await server.restart({ RULES_FILE, DUNGEON_LEVELS: '' });
  const spent = betFor('ann', { id: 'spent' });
  await (await device(t, server, { ticket: spent })).play();

  await inBrowser(server, { expected: /status of 40[09]/ }, async (page) => {
    await page.goto('/admin/');
    await signIn(page);
    await press(page, 'Pause new games');
    await press(page, 'Go back');
    assert.deepEqual((await statusOf(server)).actions, []);
    await agree(page, 'Pause new games', 'For an upgrade');
    await see(page, '#paused', 'New games are paused');
    await see(page, '#actions', 'For an upgrade');
    assert.equal((await statusOf(server)).paused, true);
    await agree(page, 'Resume');
    await page.locator('#paused').waitFor({ state: 'hidden' });
    assert.equal((await statusOf(server)).paused, false);

    await agree(page, 'Cancel a bet', 'no ticket');
    await see(page, '#question-trouble', 'no JSON Web Token');
    await press(page, 'Go back');
    await agree(page, 'Cancel a bet', spent);
    await see(page, '#notice', 'wasn’t cancelled, since a live game has spent it');
    await agree(page, 'Cancel a bet', betFor('bob', { id: 'unplayed' }));
    await see(page, '#notice', 'The bet is cancelled');
    await see(page, '#actions', 'Cancelled the bet unplayed');

    writeFileSync(RULES_FILE, '{"levels": 99}');
    await agree(page, 'Reload the rules');
    await see(page, '#question-trouble', /The old rules are kept.*levels/);
    writeFileSync(RULES_FILE, '{"levels": 3, "chain": "NEWCOIN"}');
    await page.click('#agree');
    await see(page, '#notice', 'New games get the new rules');
    await see(page, '#notice li', 'NEWCOIN');
  });
});
