// The console's orders, lookups and reloads, on the real server.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { startPostgres } from '../site/postgres.js';
import { Stage } from '../site/programs.js';
import { Server, bin } from '../web/server.js';
import { betFor, signTicket, ticketFor } from '../web/tickets.js';
import { SETTINGS, admin, refusalOf, request } from './console.js';
import { device, nextStep, until, wait } from './devices.js';
import { Relay } from './relay.js';

async function publicJson({ url }, path) {
  return (await fetch(url + path)).json();
}

/** A bare connection, since the library would try again by itself. Gives a function that sends, and awaits the answer. */
async function lineFor(t, { url }, playerId) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  t.after(() => socket.terminate());
  const messages = on(socket, 'message');
  await once(socket, 'open');
  const say = async (message) => {
    socket.send(JSON.stringify(message));
    return JSON.parse((await messages.next()).value[0]);
  };
  assert.equal((await say({ type: 'hello', ticket: ticketFor(playerId) })).type, 'welcome');
  return say;
}

function sealOf({ offer }) {
  return { type: 'seal', gameId: offer.body.gameId, seedHash: 'ab'.repeat(32) };
}

/** The error's code and message, or `roster` if a game begins. */
async function tryToPlay(t, server, playerId) {
  const say = await lineFor(t, server, playerId);
  const offered = await say({ type: 'fairness_offer_request' });
  const { type, code, message } = offered.type === 'error' ? offered : await say(sealOf(offered));
  return type === 'error' ? `${code}: ${message}` : type;
}

async function giveUp(game) {
  await until(() => game.forfeit());
  assert.ok((await game.verdict()).report.valid);
}

async function win(game) {
  for await (const view of game.turns()) game.move(nextStep({ map: game.map, view }));
  const { report, proof } = await game.verdict();
  assert.equal(report.outcome, 'escaped');
  return proof.result.body;
}

test('a ban stops new games and ends no live one, also after a restart', async (t) => {
  const server = await Server.start(t, SETTINGS);
  const id = 'auth0|ann@site';
  const path = `players/${encodeURIComponent(id)}`;
  const ann = await device(t, server, { ticket: ticketFor(id) });
  const game = await ann.play();
  await admin(server, `${path}/ban`, 'Chargeback\n');
  assert.equal((await admin(server, path)).banned, true);
  await win(game);
  await assert.rejects(ann.play(), { code: 'banned' });
  await assert.rejects(ann.join({ mode: 'race' }), { code: 'banned' });
  assert.equal(await tryToPlay(t, server, 'bob'), 'roster');
  ann.close();

  await server.restart();
  assert.deepEqual((await admin(server, 'status')).bans, [{ playerId: id, note: 'Chargeback' }]);
  assert.match(await tryToPlay(t, server, id), /^banned/);
  await admin(server, `${path}/unban`, '');
  assert.equal(await tryToPlay(t, server, id), 'roster');
  const { bans, actions } = await admin(server, 'status');
  assert.deepEqual(bans, []);
  assert.deepEqual(
    actions.map(({ action, subject, note, address }) => [action, subject, note, address]),
    [
      ['unban', id, '', '127.0.0.1'],
      ['ban', id, 'Chargeback', '127.0.0.1'],
    ],
  );
});

test('an offer from before a ban or a pause starts no game', async (t) => {
  const server = await Server.start(t, SETTINGS);
  for (const [playerId, order, code] of [
    ['ann', 'players/ann/ban', 'banned'],
    ['bob', 'pause', 'unavailable'],
  ]) {
    const say = await lineFor(t, server, playerId);
    const offered = await say({ type: 'fairness_offer_request' });
    await admin(server, order, '');
    assert.equal((await say(sealOf(offered))).code, code);
  }
});

test('a pause stops new games alone, also after a restart, and the server stays ready', async (t) => {
  const server = await Server.start(t, SETTINGS);
  const game = await (await device(t, server)).play();
  await admin(server, 'pause', '');
  await wait(game, 2);
  await giveUp(game);
  for (const step of [() => {}, () => server.restart()]) {
    await step();
    assert.equal((await admin(server, 'status')).paused, true);
    assert.match(await tryToPlay(t, server, 'ann'), /^unavailable: .*paused/);
    assert.equal((await fetch(`${server.url}/health/ready`)).status, 200);
  }
  await admin(server, 'resume', '');
  assert.equal(await tryToPlay(t, server, 'ann'), 'roster');
});

test('an erased name stays erased through a live game, the next one and a restart', async (t) => {
  const server = await Server.start(t, SETTINGS);
  const ann = await device(t, server, { ticket: ticketFor('ann'), name: 'Ann Example' });
  const first = await ann.play();
  await giveUp(first);
  const names = async () => [
    (await admin(server, 'players/ann')).name,
    (await publicJson(server, '/api/players/ann')).name,
    (await publicJson(server, `/api/names/${first.id}`)).players[0].name,
  ];
  assert.deepEqual(await names(), Array(3).fill('Ann Example'));

  const live = await ann.play();
  await admin(server, 'players/ann/erase-name', '');
  assert.deepEqual(await names(), [null, null, null]);
  await giveUp(live);
  assert.deepEqual(await names(), [null, null, null]);
  await giveUp(await ann.play());
  assert.deepEqual(await names(), [null, null, null]);
  ann.close();
  await server.restart();
  assert.deepEqual(await names(), [null, null, null]);

  const again = await device(t, server, {
    ticket: signTicket({ sub: 'ann', exp: Date.now() / 1000 + 600, playerName: 'Ann Example' }),
    name: 'Ann Example',
  });
  await giveUp(await again.play());
  assert.deepEqual(await names(), [null, null, null]);
  again.rename('Annie');
  await giveUp(await again.play());
  assert.deepEqual(await names(), Array(3).fill('Annie'));
});

test('bets can be looked up and cancelled, and add up by day and currency', async (t) => {
  const server = await Server.start(t, { ...SETTINGS, DUNGEON_LEVELS: '1' });
  const huge = 10n ** 24n + 1n;
  const ann = await device(t, server, { ticket: ticketFor('ann') });
  const playFor = (ticket) => {
    ann.holdBet(ticket);
    return ann.play();
  };
  const ticket = betFor('ann', { id: 'won', amount: `${huge}` });
  const won = await playFor(ticket);
  assert.deepEqual((await admin(server, 'status')).online, { count: 1, players: ['ann'] });
  assert.deepEqual(await admin(server, 'bets/cancel', ticket), { state: 'live', gameId: won.id });
  assert.deepEqual(await admin(server, 'totals'), { days: [] });
  const payout = `${(huge * BigInt((await win(won)).seats[0].multiplierMilli)) / 1000n}`;
  assert.notEqual(payout, '0');
  assert.deepEqual(await admin(server, 'bets/cancel', ticket), { state: 'settled', gameId: won.id });
  await giveUp(await playFor(betFor('ann', { id: 'lost' })));
  await giveUp(await playFor(betFor('ann', { id: 'other', amount: '7', currency: 'XMR' })));
  await giveUp(await ann.play());
  const unplayed = betFor('ann', { id: 'unplayed' });
  for (let time = 0; time < 2; time++)
    assert.deepEqual(await admin(server, 'bets/cancel', `${unplayed}\n`), { state: 'cancelled' });
  assert.deepEqual(await admin(server, 'bets/cancel', betFor('ann', { id: 'old' }, -5)), {
    state: 'cancelled',
  });

  await server.restart();
  await assert.rejects(playFor(unplayed), { code: 'bet_spent' });
  const { spentAt, ...bet } = await admin(server, 'bets/won');
  const expected = { id: 'won', amount: `${huge}`, currency: 'WOW', playerId: 'ann', payout };
  assert.deepEqual(bet, { ...expected, state: 'settled', gameId: won.id });
  assert.deepEqual((await admin(server, `games/${won.id}`)).bets, [{ ...bet, spentAt }]);
  assert.deepEqual(
    (await admin(server, 'players/ann')).bets.map(({ id, state }) => `${id} ${state}`),
    ['old cancelled', 'unplayed cancelled', 'other settled', 'lost settled', 'won settled'],
  );
  const day = new Date(spentAt).toISOString().slice(0, 10);
  assert.deepEqual((await admin(server, 'totals?days=2')).days, [
    { day, currency: 'WOW', bets: 2, stakes: `${huge + 2500n}`, payouts: payout },
    { day, currency: 'XMR', bets: 1, stakes: '7', payouts: '0' },
  ]);
  const { actions } = await admin(server, 'status');
  assert.deepEqual(new Set(actions.map(({ subject }) => subject)), new Set(['old', 'unplayed']));
});

async function keepsIncidents(t, settings) {
  const server = await Server.start(t, { ...SETTINGS, ...settings });
  const relay = await Relay.start(t, server);
  const game = await (await device(t, relay, { ticket: ticketFor('ann') })).play();
  const file = () => admin(server, `games/${game.id}`);
  const kinds = async () => (await file()).incidents.map(({ kind }) => kind);
  await wait(game, 1);
  const { state, seats, incidents } = await file();
  assert.deepEqual([state, seats, incidents], ['live', [{ playerId: 'ann' }], []]);

  relay.cut();
  await until(async () => (await kinds()).length === 2);
  await wait(game, 1);
  await server.stop();
  const stoppedAt = Date.now();
  await sleep(700);
  const downUntil = Date.now();
  await server.restart();
  await until(async () => (await kinds()).length === 3);
  await giveUp(game);
  await until(async () => (await kinds()).includes('server_down'));

  const ended = await file();
  assert.deepEqual([ended.state, ended.outcome], ['finished', 'forfeit']);
  const ofSeat = ended.incidents.filter(({ seat }) => seat === 0);
  assert.deepEqual(
    ofSeat.map(({ kind }) => kind),
    ['drop', 'connect', 'connect'],
  );
  const times = [ended.startedAt, ...ofSeat.map(({ at }) => at), ended.endedAt];
  assert.deepEqual(
    times,
    [...times].sort((one, other) => one - other),
  );
  const covering = ended.incidents.filter(({ at, until: end }) => at <= stoppedAt && end >= downUntil);
  assert.deepEqual(
    covering.map(({ kind }) => kind),
    ['server_down'],
    JSON.stringify(ended),
  );
}

test('a game keeps its drops, its connects and the outage of a restart', (t) => keepsIncidents(t));

test('and so it does on PostgreSQL', async (t) =>
  keepsIncidents(t, { DATABASE_URL: await startPostgres(new Stage(t)), LEASE_MS: '1000' }));

/** A server whose rules come from a file, and a function that rewrites it. */
async function startWithRulesFile(t, settings) {
  const folder = mkdtempSync(join(tmpdir(), 'fairdelve-rules-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const RULES_FILE = join(folder, 'rules.json');
  const setRules = (rules) => writeFileSync(RULES_FILE, JSON.stringify(rules));
  setRules({ levels: 2 });
  return [await Server.start(t, { ...SETTINGS, DUNGEON_LEVELS: '', RULES_FILE, ...settings }), setRules];
}

async function levelsOnOffer(t, server) {
  const say = await lineFor(t, server, 'onlooker');
  return (await say({ type: 'fairness_offer_request' })).offer.body.rules.maxDepth;
}

test('a reload gives new games new rules, or keeps the old and says why', async (t) => {
  const [server, setRules] = await startWithRulesFile(t);
  const client = await device(t, server);
  const live = await client.play();
  const say = await lineFor(t, server, 'ann');
  const held = await say({ type: 'fairness_offer_request' });
  assert.equal((await admin(server, 'reload-rules', '')).changed, false);

  setRules({ levels: 99 });
  const refused = await request(server, 'reload-rules', '');
  assert.equal(refused.status, 409);
  assert.match((await refused.json()).message, /old rules are kept.*levels/s);
  assert.equal(await levelsOnOffer(t, server), 2);

  setRules({ levels: 3 });
  server.child.kill('SIGHUP');
  await sleep(700);
  assert.equal(await levelsOnOffer(t, server), 2);
  assert.equal((await admin(server, 'reload-rules', '')).changed, true);
  assert.equal((await say(sealOf(held))).code, 'no_offer');

  await wait(live, 1);
  assert.equal(live.view.maxDepth, 2);
  await giveUp(live);
  const next = await client.play();
  await giveUp(next);
  assert.equal(next.view.maxDepth, 3);
  const { ruleSets } = await publicJson(server, '/api/leaderboards');
  assert.deepEqual(
    ruleSets
      .filter(({ games }) => games > 0)
      .map(({ rules, current }) => `${rules.maxDepth} ${current}`)
      .sort(),
    ['2 false', '3 true'],
  );
  assert.deepEqual(client.alarms, []);
});

test('a reload reads the --env-file again, and names what takes a restart', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'fairdelve-env-'));
  const file = join(folder, 'server.env');
  writeFileSync(file, 'DUNGEON_LEVELS=2\n');
  const child = spawn(join(bin, 'fairdelve-server'), ['--env-file', file], {
    env: { ...SETTINGS, DATA_DIR: join(folder, 'data'), PORT: '0', LOG_LEVEL: 'error' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(folder, { recursive: true });
  });
  const [line] = await once(createInterface(child.stdout), 'line');
  const server = { url: `http://127.0.0.1:${line.match(/:(\d+) with key/)[1]}` };

  writeFileSync(file, 'DUNGEON_LEVELS=3\nMAX_GAMES=7\n');
  const { changed, warnings } = await admin(server, 'reload-rules', '');
  assert.equal(changed, true);
  assert.deepEqual(
    warnings.filter((warning) => warning.includes('restart')),
    ['MAX_GAMES has changed, and takes a restart'],
  );
  rmSync(file);
  assert.deepEqual(await refusalOf(server, 'reload-rules', ''), [409, 'bad_settings']);
  assert.equal(await levelsOnOffer(t, server), 3);
});

test('orders, new rules and who is online hold across two nodes', async (t) => {
  const [one, setRules] = await startWithRulesFile(t, {
    DATABASE_URL: await startPostgres(new Stage(t)),
    LEASE_MS: '20000',
  });
  const { DATA_DIR, ...shared } = one.settings;
  const two = await Server.start(t, { ...shared, SIGNING_KEY_FILE: join(DATA_DIR, 'keys.json') });
  const ann = await device(t, one, { ticket: ticketFor('ann') });
  const bob = await device(t, two, { ticket: betFor('bob', { id: 'bet-1' }), name: 'Bob' });
  const onlineAt = async (node) => JSON.stringify((await admin(node, 'status')).online);
  for (const node of [one, two])
    await until(async () => (await onlineAt(node)) === '{"count":2,"players":["ann","bob"]}');
  ann.close();
  await until(async () => (await onlineAt(two)) === '{"count":1,"players":["bob"]}');

  const game = await bob.play();
  await giveUp(game);
  assert.equal((await admin(one, `games/${game.id}`)).bets[0].payout, '0');
  // A cluster adds a game to the totals when it lists it, a moment after its end.
  await until(async () => (await admin(one, 'totals?days=2')).days[0]?.stakes === '2500');
  assert.equal((await admin(one, 'players/bob')).name, 'Bob');

  await admin(one, 'players/bob/erase-name', '');
  await admin(one, 'players/ann/ban', '');
  await admin(one, 'pause', '');
  await until(async () => (await admin(two, 'status')).paused);
  assert.match(await tryToPlay(t, two, 'ann'), /^banned/);
  assert.match(await tryToPlay(t, two, 'cy'), /^unavailable: .*paused/);
  await admin(two, 'resume', '');
  await giveUp(await bob.play());
  assert.equal((await admin(one, 'players/bob')).name, null);

  setRules({ levels: 3 });
  await admin(one, 'reload-rules', '');
  await until(async () => {
    await sleep(100);
    return (await levelsOnOffer(t, two)) === 3;
  });
  assert.deepEqual(
    (await admin(two, 'status')).actions.map(({ action }) => action),
    ['reload-rules', 'resume', 'pause', 'ban', 'erase-name'],
  );
  await Promise.all([one.stop(), two.stop()]); // Before their database does.
});
