import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv';
import { startChain } from '../web/chain.js';
import { Server, bin } from '../web/server.js';
import { TICKET_SECRET, betFor, ticketFor } from '../web/tickets.js';
import { device, until, wait } from './devices.js';
import {
  assertAnswers,
  assertMessage,
  assertProof,
  fitsAsPublished,
  messages,
  paths,
  proofSchema,
  read,
  resolved,
} from './protocol/description.js';
import { exampleProof, filesIn, goldenProofs, textOf } from './protocol/sources.js';
import { Traffic } from './protocol/traffic.js';

const SETTINGS = {
  DUNGEON_LEVELS: '1',
  MATCH_SEATS: '2',
  MATCH_TICK_MS: '20',
  MATCH_TICK_LIMIT: '100000',
  MATCH_WAIT_MS: '3600000',
  MATCH_COUNTDOWN_MS: '0',
  MAX_SPECTATORS: '1',
  TICKET_SECRET,
  ADMIN_TOKEN: 'a-token-of-thirty-two-bytes-or-more',
};
/** Long enough for a busy machine to take the ticket. */
const SHORT_TICKET_SECONDS = 3;
const betOf = (id, amount = '2500') => ({ id, amount, currency: 'WOW' });
/** The server gives back a stall of over 2 s. */
const STALL_MS = 3000;
const TILE_WIDTH = 256;

function assertSame(actual, expected) {
  assert.deepEqual([...new Set(actual)].sort(), [...new Set(expected)].sort());
}

test('the documents are valid for their standards', async () => {
  const standard = createRequire(import.meta.url)('@asyncapi/specs/schemas/3.0.0-without-$id.json');
  const isAsyncApi = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } }).compile(
    standard,
  );
  assert.ok(isAsyncApi(read('asyncapi.yaml')), JSON.stringify(isAsyncApi.errors));
  assert.ok(!isAsyncApi({ ...read('asyncapi.yaml'), operations: { hello: { action: 'shout' } } }));

  const openApi = new Validator();
  assert.deepEqual(await openApi.validate(resolved('openapi.yaml')), { valid: true });
  assert.ok(!(await openApi.validate({ ...read('openapi.yaml'), paths: { '/': { fetch: {} } } })).valid);

  for (const file of ['proof.schema.json', 'shared.schema.yaml']) {
    assert.ok(new Ajv().validateSchema(read(file)), file);
  }
});

// Traffic can't show a message or a route that no test knows to ask for.
test('the server’s source names no message and no route that isn’t described', () => {
  const namedIn = (files, pattern) =>
    files.flatMap((file) => [...textOf(file).matchAll(pattern)].map(([, name]) => name));
  const typesIn = (side) => namedIn([`net/protocol/${side}_messages.cpp`], /open_message\("(\w+)"\)/g);
  assertSame(typesIn('client'), messages.sent.keys());
  assertSame(typesIn('server'), messages.received.keys());

  const beginnings = namedIn(
    filesIn('server/http'),
    /(?:path == |take_prefix\(path, |path\.starts_with\()"(\/[^"]*)"/g,
  );
  assert.ok(beginnings.includes('/api/info'));
  assert.deepEqual(
    beginnings.filter((start) => !Object.keys(paths).some((route) => route.startsWith(start))),
    [],
  );

  const inConsole = [
    ...namedIn(filesIn('server/console'), /(?:path == |take_prefix\(path, )"\/?([^"]*)"/g),
    ...textOf('server/store/operator_rows.hpp')
      .match(/namespace orders {[^}]*/)[0]
      .match(/(?<=")[\w-]+(?=")/g)
      .map((action) => (action === 'cancel-bet' ? 'bets/cancel' : action)),
  ];
  assert.ok(inConsole.includes('status') && inConsole.includes('pause'));
  const consoleRoutes = Object.keys(paths).filter((route) => route.startsWith('/admin'));
  assert.deepEqual(
    inConsole.filter((part) => !consoleRoutes.some((route) => route.includes(`/${part}`))),
    [],
  );
});

test('real traffic fits the description, and covers it', async (t) => {
  const traffic = new Traffic();
  const server = await Server.start(t, SETTINGS);
  const get = (...request) => traffic.get(server, ...request);
  const post = (...request) => traffic.post(server, ...request);
  const cancel = (ticket, status) => post('/admin/bets/cancel', { body: ticket }, status);
  traffic.adminToken = SETTINGS.ADMIN_TOKEN;
  const { catalog } = await get('/api/info');

  async function readGame(gameId) {
    assertProof(await get('/api/verify/{gameId}', { gameId }), 'a served proof');
    await get('/api/names/{gameId}', { gameId });
    await get('/verify/{gameId}', { gameId });
    const { levels, players } = await get('/api/replay/{gameId}', { gameId });
    const [page, status] = [{ gameId, page: 0 }, levels.length > 0 ? 200 : 404];
    await get('/api/replay/{gameId}/run/{page}', page, status);
    await get('/api/replay/{gameId}/winning/{page}', page, status);
    await get('/api/replay/{gameId}/seat/{seat}/{page}', { ...page, seat: players.length - 1 }, status);
  }

  async function startMatch(seats) {
    await Promise.all(seats.map((seat) => seat.seal()));
    await Promise.all(seats.map((seat) => seat.reveal()));
  }

  await t.test('a greeting, and its refusals', async (t) => {
    const peer = await traffic.dial(t, server);
    await peer.ask('ping', {}, 'pong');
    await peer.ask('spectate_leave', {}, 'hello_first');
    await peer.ask('hello', { token: 'made.up' }, 'bad_token');
    await peer.ask('hello', { ticket: 'none' }, 'bad_ticket');
    await peer.ask('hello', { ticket: ticketFor('user-42'), name: null, token: null }, 'welcome');
    for (const name of ['Zoë', '']) await peer.ask('rename', { name }, 'renamed');
    await peer.ask('start', { gameId: 'none', clientSeed: 'seed' }, 'no_offer');
    await peer.ask('receipt_request', {}, 'no_game');
    await peer.askWrongly({ type: 'dance' }, 'unknown_type');
    for (const message of [
      { type: 'rename' },
      { type: 'player_move', turn: 0, direction: 'north' },
      { type: 'player_move', turn: -1, direction: 'up' },
      { type: 'seal', gameId: 'none', seedHash: 'A'.repeat(64) },
      { type: 'start', gameId: 'none', clientSeed: '' },
      { type: 'match_join', mode: 'race', room: 'cellar', seats: 9 },
    ]) {
      await peer.askWrongly(message, 'bad_message');
    }
  });

  for (const { name: generator } of catalog.generators) {
    await t.test(`a solo game on ${generator}, watched and resumed`, async (t) => {
      const first = await traffic.player(t, server, { name: 'Ada' });
      await first.startSolo(generator);
      const { gameId } = first;
      await first.ask('rename', { name: 'Bo' }, 'in_game');
      await first.ask('player_move', { turn: 7, direction: 'wait' }, 'wrong_turn');
      await first.ask('receipt_request', {}, 'receipt');
      await until(async () => (await first.ask('receipt_request')).code === 'rate_limited');
      assert.equal((await get('/api/live', { limit: 1 })).games[0].gameId, gameId);
      for (const route of ['/api/verify/', '/api/names/', '/api/replay/', '/verify/']) {
        await get(`${route}{gameId}`, { gameId }, 409);
        await get(`${route}{gameId}`, { gameId: 'none' }, 404);
      }

      const [watcher, late] = [await traffic.player(t, server), await traffic.player(t, server)];
      await watcher.ask('spectate', { gameId }, 'game_start');
      await late.ask('spectate', { gameId }, 'unavailable');
      const second = await traffic.player(t, server, { token: first.welcome.token });
      await second.next('game_update');
      await second.roam(100);
      if (!second.latest.game_update.last) second.send('forfeit');
      await Promise.all([second.next('game_over'), watcher.next('game_over')]);
      await readGame(gameId);
    });
  }

  for (const { name: mode } of catalog.modes) {
    await t.test(`a match of ${mode}, watched`, async (t) => {
      const [watcher, ...seats] = await Promise.all([0, 1, 2].map(() => traffic.player(t, server)));
      for (const seat of seats) await seat.ask('match_join', { mode, generator: 'rooms' }, 'match_lobby');
      for (const seat of seats) await seat.next('fairness_offer');
      await startMatch(seats);
      await watcher.ask('spectate', { gameId: seats[0].gameId }, 'game_start');
      await seats[0].move('wait', 'game_update');
      // One after the other, so that survival has a winner for the leaderboards.
      await seats[0].ask('forfeit', {}, 'game_update');
      seats[1].send('forfeit');
      for (const peer of [watcher, ...seats]) await peer.next('game_over');
      await readGame(seats[0].gameId);
    });
  }

  await t.test('a held room, steps sent ahead, and a rematch', async (t) => {
    const [host, guest, late] = await Promise.all([0, 1, 2].map(() => traffic.player(t, server)));
    const room = { mode: 'coop', room: 'cellar', seats: 2, hold: true };
    for (const seat of [host, guest]) await seat.ask('match_join', room, 'match_lobby');
    await late.ask('match_join', room, 'room_full');
    await host.ask('match_start', {}, 'fairness_offer');
    await guest.next('fairness_offer');
    await startMatch([host, guest]);
    const { gameId } = await late.ask('match_join', room, 'room_started');
    await late.ask('spectate', { gameId }, 'game_start');
    late.send('spectate_leave');
    await late.ask('match_join', { ...room, after: gameId }, 'match_lobby');

    for (let turn = 0; turn < 50; turn++)
      host.send('player_move', { turn, direction: 'wait', ifClear: true });
    await host.next(({ code }) => code === 'too_fast');
    await host.next(({ code }) => code === 'not_clear');
    await host.ask('forfeit', {}, 'game_update');
    for (const seat of [host, guest]) await seat.next('game_over');

    await host.ask('match_rematch', { gameId }, 'match_lobby');
    await guest.next('match_invite');
    await host.ask('match_leave', {}, 'match_left');
    await guest.next('match_invite_withdrawn');
  });

  await t.test('a solo bet, from its ticket to its payout', async (t) => {
    const [playerId, bet] = ['bettor', betOf('solo', '9'.repeat(30))];
    const ticket = betFor(playerId, { ...bet, generator: 'rooms' });
    const first = await traffic.player(t, server, { ticket });
    assert.deepEqual(first.welcome.bet, bet);
    await first.ask('fairness_offer_request', { generator: 'maze' }, 'fairness_offer');
    await first.seal('bet_mismatch');
    await first.ask('fairness_offer_request', { generator: 'rooms' }, 'fairness_offer');
    await first.ask('start', { gameId: first.gameId, clientSeed: 'seed' }, 'bet_mismatch');
    await first.ask('match_join', { mode: 'race' }, 'bet_mismatch');
    await first.ask('bet', { ticket: betFor('another', { id: 'theirs' }) }, 'bad_ticket');
    await first.seal();
    await first.reveal();
    const { gameId } = first;
    await first.ask('bet', {}, 'in_game');
    assert.deepEqual(await cancel(ticket), { state: 'live', gameId });
    assert.equal((await get('/admin/games/{gameId}', { gameId })).state, 'live');

    const second = await traffic.player(t, server, { token: first.welcome.token });
    assert.equal(second.welcome.bet, undefined);
    await second.next('game_update');
    await second.roam();
    const { roster, gameProof, result } = (await second.next('game_over')).proof;
    const payout = `${(BigInt(bet.amount) * BigInt(result.body.seats[0].multiplierMilli)) / 1000n}`;
    assert.notEqual(payout, '0');
    for (const { body } of [roster, gameProof]) assert.deepEqual(body.seats[0].bet, bet);
    assert.equal(result.body.seats[0].payout, payout);
    await readGame(gameId);
    const { report } = await get('/api/replay/{gameId}', { gameId });
    for (const seat of [
      report,
      report.seats[0],
      (await get('/api/results')).results.at(-1).seats[0],
      (await get('/api/players/{playerId}', { playerId })).games[0],
    ]) {
      assert.deepEqual([seat.bet, seat.payout], [bet, payout]);
    }

    assert.deepEqual(await cancel(ticket), { state: 'settled', gameId });
    const spent = await get('/admin/bets/{betId}', { betId: bet.id });
    assert.equal(spent.payout, payout);
    assert.deepEqual((await get('/admin/players/{playerId}', { playerId })).bets, [spent]);
    const { bets, incidents } = await get('/admin/games/{gameId}', { gameId });
    assert.deepEqual(bets, [spent]);
    assert.ok(incidents.some(({ kind, seat }) => kind === 'connect' && seat === 0));
    const [total] = (await get('/admin/totals', { days: 2 })).days;
    assert.deepEqual([total.stakes, total.payouts], [bet.amount, payout]);

    assert.deepEqual((await second.ask('bet', { ticket }, 'bet_ready')).bet, bet);
    await second.ask('fairness_offer_request', { generator: 'rooms' }, 'fairness_offer');
    for (let tries = 0; tries < 2; tries++) await second.seal('bet_spent');
    assert.equal((await second.ask('bet', {}, 'bet_ready')).bet, null);
    assert.equal((await second.seal()).roster.body.seats[0].bet, undefined);
    await second.reveal();
    const { proof } = await second.ask('forfeit', {}, 'game_over');
    assert.equal(proof.result.body.seats[0].payout, undefined);
  });

  await t.test('a match for a stake, past seats whose bets are spent or expired', async (t) => {
    const ticketOf = (id, amount, seconds) => betFor(id, { ...betOf(id, amount), mode: 'race' }, seconds);
    async function enter(ticket, waiting) {
      const peer = await traffic.player(t, server, { ticket });
      const { players } = await peer.ask('match_join', { mode: 'race', generator: 'rooms' }, 'match_lobby');
      assert.equal(players.length, waiting);
      return peer;
    }
    const patient = await enter(ticketOf('patient'), 1);
    await patient.ask('bet', {}, 'in_game');
    for (const ticket of [ticketOf('richer', '2501'), ticketFor('free')]) {
      await (await enter(ticket, 1)).ask('match_leave', {}, 'match_left');
    }

    const cancelled = ticketOf('cancelled');
    assert.deepEqual(await cancel(cancelled), { state: 'cancelled' });
    assert.equal((await get('/admin/bets/{betId}', { betId: 'cancelled' })).state, 'cancelled');
    const spent = await enter(cancelled, 2);
    for (const seat of [patient, spent]) await seat.next('fairness_offer');
    await Promise.all([patient.seal('match_lobby'), spent.seal('bet_spent')]);

    const late = await enter(ticketOf('late', '2500', SHORT_TICKET_SECONDS), 2);
    for (const seat of [patient, late]) await seat.next('fairness_offer');
    await sleep(SHORT_TICKET_SECONDS * 1000);
    await late.seal('bet_expired');
    assert.equal((await patient.next('match_lobby')).players.length, 1);

    const seats = [patient, await enter(ticketOf('rival'), 2)];
    for (const seat of seats) await seat.next('fairness_offer');
    await startMatch(seats);
    await seats[1].ask('forfeit', {}, 'game_update');
    patient.send('forfeit');
    const { roster, result } = (await patient.next('game_over')).proof;
    assert.deepEqual(
      roster.body.seats.map(({ bet }, seat) => [bet, result.body.seats[seat].payout]),
      [
        [betOf('patient'), '4750'],
        [betOf('rival'), '0'],
      ],
    );
    await readGame(patient.gameId);
  });

  await t.test('the console’s actions, and its refusals', async (t) => {
    const rulesFile = join(server.folder, 'rules.json');
    writeFileSync(rulesFile, '{}');
    await server.restart({ RULES_FILE: rulesFile });
    const playerId = 'bettor';
    const player = await traffic.player(t, server, { ticket: ticketFor(playerId) });
    await player.ask('rename', { name: 'Rude' }, 'renamed');
    await post('/admin/players/{playerId}/erase-name', { playerId });
    assert.equal((await get('/admin/players/{playerId}', { playerId })).name, null);

    await player.ask('fairness_offer_request', {}, 'fairness_offer');
    await post('/admin/players/{playerId}/ban', { playerId, body: 'Two accounts' });
    await player.seal('banned');
    await player.ask('match_join', { mode: 'race' }, 'banned');
    await post('/admin/pause');
    const { paused, online, bans } = await get('/admin/status');
    assert.deepEqual(
      [paused, online.players, bans],
      [true, [playerId], [{ playerId, note: 'Two accounts' }]],
    );
    await post('/admin/players/{playerId}/unban', { playerId });
    await player.seal('unavailable');
    await post('/admin/resume');

    writeFileSync(rulesFile, '{');
    await post('/admin/reload-rules', {}, 409);
    writeFileSync(rulesFile, JSON.stringify({ monsterVision: player.rules.monsterVision + 1 }));
    assert.ok((await post('/admin/reload-rules')).changed);
    await player.seal('no_offer');
    const { actions } = await get('/admin/status');
    const described = paths['/admin/status'].get.responses[200].content['application/json'].schema;
    assertSame(
      actions.map(({ action }) => action),
      described.properties.actions.items.properties.action.enum,
    );

    await cancel(ticketFor(playerId), 400);
    await post('/admin/pause', { body: 'two\nlines' }, 400);
    await get('/admin/totals', { days: 0 }, 400);
    await get('/admin/players/{playerId}', { playerId: 'nobody' }, 404);
    await get('/admin/games/{gameId}', { gameId: 'none' }, 404);
    await get('/admin/bets/{betId}', { betId: 'none' }, 404);
    const stranger = new Traffic();
    await stranger.post(server, '/admin/pause', {}, 401);
    stranger.adminToken = 'wrong';
    await until(async () => (await stranger.get(server, '/admin/status', {}, null)).code === 'rate_limited');
    await server.restart();
  });

  await t.test('a sealed game that a restart under a new key cancels', async (t) => {
    const first = await traffic.player(t, server);
    const { token } = first.welcome;
    await first.ask('fairness_offer_request', {}, 'fairness_offer');
    await first.seal();
    await get('/api/verify/{gameId}', { gameId: first.gameId }, 409);
    await (await traffic.player(t, server, { token })).next('roster');
    await server.rotateKey();
    await (await traffic.player(t, server, { token })).next('game_over');
    await readGame(first.gameId);
  });

  await t.test('a game that a restore drops', async (t) => {
    const unused = betFor('unlucky', betOf('unused'));
    const player = await traffic.player(t, server, { ticket: betFor('unlucky', betOf('dropped')) });
    await player.startSolo();
    await server.stop();
    const [env, backup] = [server.settings, join(server.folder, 'backup')];
    const upkeep = (command) =>
      execFileSync(join(bin, 'fairdelve-server'), [command, backup], { env, stdio: 'pipe' });
    upkeep('backup');
    rmSync(env.DATA_DIR, { recursive: true });
    upkeep('restore');
    await server.restart();
    const { dropped, gameId, seats } = (await get('/api/results', { dropped: 1 })).results.at(-1);
    assert.deepEqual([dropped, gameId, seats[0].bet], [true, player.gameId, betOf('dropped')]);
    assert.equal((await get('/admin/games/{gameId}', { gameId })).state, 'dropped');
    assert.deepEqual(await cancel(unused), { state: 'unknown' });
  });

  await t.test('a real chain, with an exit delay and a stall', async (t) => {
    const chain = await startChain(t);
    await server.restart({ ...chain.settings, RPC_POLL_INTERVAL: '20', EXIT_DELAY_MS: '50' });
    const isReady = async () => (await get('/health/ready', {}, null)) === 'ready\n';
    await until(isReady);
    const runner = await traffic.player(t, server);
    await runner.startSolo('rooms');
    chain.height++;
    await runner.next('game_race');
    await runner.roam();
    await runner.next('game_exiting');
    await runner.next('game_over');
    await readGame(runner.gameId);

    await server.restart({ GAME_START_GRACE_MS: '0' });
    await until(isReady);
    const stalled = await traffic.player(t, server);
    await stalled.startSolo('rooms');
    server.child.kill('SIGSTOP');
    await sleep(STALL_MS);
    server.child.kill('SIGCONT');
    await stalled.next('game_prize');
    await stalled.ask('forfeit', {}, 'game_over');
    await readGame(stalled.gameId);
    await server.restart({ BLOCK_SOURCE: 'none', PRIMARY_RPC_ENDPOINT: '' });
  });

  await t.test('the log, the lists and the pages', async (t) => {
    const player = await traffic.player(t, server);
    const { playerId } = player.welcome;
    // Each sealed game makes three entries, and a whole tile is served only once it is full.
    for (let entries = 0; entries < TILE_WIDTH; entries += 3) {
      await player.startSolo('rooms');
      await player.ask('forfeit', {}, 'game_over');
    }
    const { gameId } = player;
    assert.ok((await get('/api/verify/{gameId}', { gameId })).log);
    for (const [route, level] of [
      ['/log/tile/{level}/{index}', { level: 0 }],
      ['/log/tile/entries/{index}'],
    ]) {
      await get(route, { ...level, index: '000' });
      await get(route, { ...level, index: '999' }, 404);
      await get(`${route}.p/{width}`, { ...level, index: '000', width: 5 });
    }

    const [logId] = /\w+(?=\+)/.exec(await get('/log/key'));
    await server.restore('a test');
    await server.addWitnesses(t, ['a.example']);
    await until(async () => (await get('/log/cosigned', {}, null)).includes('a.example'));
    assert.equal((await get('/api/info')).witnessPolicy, await get('/log/policy'));
    await get('/log/{logId}/{file}', { logId, file: 'tile/entries/000' });
    assert.equal((await get('/api/proofs', { log: logId, limit: 1 })).proofs.length, 1);

    for (const [route, values] of [
      ['/api/results'],
      ['/api/proofs'],
      ['/api/players/{playerId}', { playerId }],
    ]) {
      const { next } = await get(route, { ...values, limit: 20 });
      await get(route, { ...values, after: next, limit: 1 });
      await get(route, { ...values, limit: 0 }, 400);
    }
    await get('/api/players/{playerId}', { playerId: 'nobody' }, 404);
    for (const { seats } of (await get('/api/results', { limit: 20 })).results) {
      await get('/api/players/{playerId}', { playerId: seats[0].playerId, limit: 1 });
    }
    const rows = [];
    for (const { id: ruleSet } of (await get('/api/leaderboards')).ruleSets) {
      for (const board of ['fastest', 'score', 'wins']) {
        rows.push(
          ...(await get('/api/leaderboards/{ruleSet}/{board}', { ruleSet, board, period: 'all' })).rows,
        );
      }
    }
    assert.notEqual(rows.length, 0);

    for (const route of Object.keys(paths)) {
      if (paths[route].get && !route.includes('{')) await get(route, {}, route === '/ws' ? 426 : 200);
    }
    await get('/watch/{gameId}', { gameId });
    await get('/players/{playerId}', { playerId });
    await get('/static/{file}', { file: (await get('/')).match(/static\/([^"]+)"/)[1] });

    await server.restart({ RATE_LIMITS: 'on' });
    assert.ok((await get('/api/transparency')).lookupLimit);
    await until(async () => (await get('/api/results', { limit: 1000 }, null)).code === 'rate_limited');
  });

  const namesIn = (list) => list.map(({ name }) => name);
  for (const [kind, described] of Object.entries({
    sent: messages.sent.keys(),
    received: messages.received.keys(),
    errors: read('asyncapi.yaml').components.schemas.ErrorCode.enum,
    generators: namesIn(catalog.generators),
    modes: namesIn(catalog.modes),
    routes: Object.keys(paths),
  })) {
    assertSame(traffic.seen[kind], described);
  }
});

test('every golden proof fits, with each message of its record', () => {
  assert.ok(goldenProofs.some(({ record, log }) => record && log));
  for (const proof of goldenProofs) assertProof(proof, proof.offer.body.gameId);
});

test('the file that the library saves fits', async (t) => {
  const client = await device(t, await Server.start(t, { TICKET_SECRET }), {
    ticket: betFor('user-42', betOf('saved')),
  });
  const game = await client.play();
  await wait(game, 2);
  game.forfeit();
  await game.verdict();
  const proof = JSON.parse((await client.archive.fileOf(game.saved)).text);
  assert.ok(proof.record.some(({ sent }) => sent?.type === 'player_move'));
  assert.deepEqual(
    proof.record.find(({ received }) => received?.type === 'bet_ready').received.bet,
    betOf('saved'),
  );
  assertProof(proof, 'the library’s file');
});

test('a misfit is caught, and an unknown field only by the tests', () => {
  const changed = (change) => {
    const proof = structuredClone(exampleProof);
    change(proof);
    return proof;
  };
  for (const [change, fault, isAllowed] of [
    [(proof) => delete proof.result.body.serverSeed, /required property 'serverSeed'/, false],
    [(proof) => (proof.result.body.seats[0].outcome = 'won'), /outcome must be equal/, false],
    [(proof) => (proof.offer.body.rules.graceMs = '2'), /graceMs must be integer/, false],
    [(proof) => (proof.roster.body.seats[0].bet = betOf('b', '01')), /amount must match/, false],
    [(proof) => (proof.result.body.seats[0].payout = 2500), /payout must be string/, false],
    [(proof) => (proof.roster = proof.offer), /\/roster\/body/, false],
    [(proof) => delete proof.roster && delete proof.gameProof, /required property 'gameProof'/, false],
    [(proof) => (proof.novel = 1), /additional properties novel/, true],
    [(proof) => (proof.result.body.seats[0].novel = 1), /seats\/0 .* novel/, true],
    [(proof) => (proof.offer.body.rules.novel = 1), /rules .* novel/, true],
    [(proof) => (proof.record = [{ at: 0, received: { type: 'novel' } }]), /novel isn't described/, true],
    [(proof) => (proof.record = [{ at: 0, sent: { type: 'pong' } }]), /isn't described as sent/, true],
  ]) {
    assert.throws(() => assertProof(changed(change), 'a proof'), fault);
    assert.equal(fitsAsPublished(proofSchema, changed(change)), isAllowed, `${change}`);
  }

  const view = goldenProofs.flatMap(({ record }) => record).find(({ received }) => received?.view).received;
  const novel = { ...view, player: { ...view.player, novel: 1 } };
  assert.throws(() => assertMessage('received', novel), /player .* novel/);
  assert.throws(() => assertAnswers('pong', 'hello'), /answer to hello/);
  assert.throws(() => assertAnswers('pong'), /answer to nothing/);
  for (const file of ['asyncapi.yaml', 'openapi.yaml', 'proof.schema.json', 'shared.schema.yaml']) {
    assert.doesNotMatch(JSON.stringify(read(file)), /Properties":false/, `${file} refuses unknown fields`);
  }
});
