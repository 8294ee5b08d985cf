import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Interrupted, MemoryStore, Spectator, TryLater } from '../../client/src/index.js';
import { FileStore } from '../../client/src/stores/file_store.js';
import { QUICK_MATCHES } from '../web/rival.js';
import { Server } from '../web/server.js';
import { device, nextStep, recordIn, reportOn, until, wait } from './devices.js';

test('a solo game goes through its named states, and both verifiers pass it', async (t) => {
  const server = await Server.start(t);
  const client = await device(t, server, { name: 'Ada' });
  const states = [];
  client.on('state', ({ name }) => states.push(name));
  const game = await client.play({ generator: 'maze', seed: 'lucky é' });
  const watching = new Spectator(server.url, game.id).watch();
  await wait(game, 1);
  for await (const view of game.turns()) assert.ok(!view.last && game.move(nextStep(game)));
  const { report, proof } = await game.verdict();

  assert.deepEqual(states, ['asking', 'offered', 'sealing', 'revealing', 'playing', 'saving', 'idle']);
  assert.deepEqual(
    [report.valid, report.outcome, report.doubts, game.view.last],
    [true, 'escaped', [], true],
  );
  assert.deepEqual(
    game.checks.map(({ name, status }) => `${name} ${status}`),
    ['Signatures passed', 'Seats passed', 'Manifest passed', 'Record passed'],
  );
  assert.equal(proof.gameProof.body.seats[0].clientSeed, 'lucky é');
  assert.equal((await watching).result.signature, proof.result.signature);
  assert.equal(recordIn(await reportOn(server, client, game.saved)), recordIn(report));
  assert.equal((await client.api.players(game.id))[0].name, 'Ada');
});

test('what can’t work is refused with its cause, and the client plays on', async (t) => {
  const server = await Server.start(t);
  await assert.rejects(device(t, { url: 'localhost:8080' }), /must begin with http/);
  await assert.rejects(device(t, server, { serverKey: '0'.repeat(64) }), /key isn’t the one that is trusted/);
  await assert.rejects(device(t, server, { token: 'made.up' }), { code: 'bad_token' });
  await assert.rejects(device(t, server, { ticket: 'none' }), { code: 'bad_ticket', takesGuests: true });
  await assert.rejects(device(t, server, { name: 'a\nb' }), /Bad name/);

  const client = await device(t, { url: `${server.url.replace('http', 'ws')}/ws` });
  await assert.rejects(client.play({ generator: 'moon' }), /generator must be one of/);
  await assert.rejects(client.play({ seed: 'é'.repeat(65) }), /130 bytes/);
  await assert.rejects(client.join({ mode: 'duel' }), /mode must be one of/);
  await assert.rejects(client.rematch(), { code: 'no_game' });
  const game = await client.play();
  assert.throws(() => game.move('north'), /A direction is/);
  await wait(game, 1);

  const verdict = game.verdict();
  client.close();
  await assert.rejects(verdict, Interrupted);
  await server.stop();
  await assert.rejects(device(t, server), TryLater);
});

test('a move into rock gives the same turn again', async (t) => {
  const client = await device(t, await Server.start(t));
  const game = await client.play();
  let previous;
  for await (const { turn } of game.turns()) {
    if (turn === previous) break;
    previous = turn;
    game.move('left');
  }
  assert.deepEqual(game.pending, []);
  assert.ok(!game.map.canStep(game.position, { ...game.position, x: game.position.x - 1 }));
});

test('a held room starts when its host says, and its seats may leave, watch and play again', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  const [ada, bo, late] = await Promise.all([0, 1, 2].map(() => device(t, server)));
  const room = { mode: 'race', room: 'cellar', seats: 3, hold: true };
  const joined = [ada.join(room)];
  await until(() => ada.state.lobby);
  joined.push(bo.join(room));
  bo.rename('Bo');
  await until(() => ada.state.lobby.players[1]?.name === 'Bo');
  ada.startRoom();
  const [adas, bos] = await Promise.all(joined);
  await assert.rejects(late.join(room), { code: 'room_started', gameId: adas.id });

  await until(() => bos.forfeit());
  await until(() => bos.state === 'out');
  bo.leave();
  await until(() => bo.isFree);
  await until(() => adas.forfeit());
  const reports = (await Promise.all([adas.verdict(), bos.verdict()])).map(({ report }) => report);
  assert.deepEqual(
    reports.map(({ valid, rank, doubts }) => [valid, rank, doubts]),
    [
      [true, 1, []],
      [true, 2, []],
    ],
  );

  const withdrawn = ada.rematch();
  await until(() => bo.invites.length === 1);
  ada.leave();
  await assert.rejects(withdrawn, Interrupted);
  await until(() => bo.invites.length === 0);
  const [again] = await Promise.all([ada.rematch(), bo.rematch()]);
  assert.notEqual(again.id, adas.id);
  assert.deepEqual([...ada.alarms, ...bo.alarms], []);
});

test('a return remembers the loot and the furniture', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '32' });
  const store = new MemoryStore();
  const knowledgeOf = ({ map, map: { bounds } }) => ({
    loot: map.loot.map((piece) => JSON.stringify(piece)).sort(),
    pieces: Array.from({ length: bounds.w * bounds.h }, (_, at) =>
      map.pieceAt({ x: bounds.x + (at % bounds.w), y: bounds.y + Math.floor(at / bounds.w) }),
    ).filter(Boolean),
  });
  for (const [generator, kind, inSight] of [
    ['tunnel', 'loot', 'loot'],
    ['keep', 'pieces', 'interior'],
  ]) {
    const client = await device(t, server, { store });
    let game = await client.play({ generator });
    for (let isFound = false; !isFound;) {
      for await (const view of game.turns()) {
        if ((isFound = knowledgeOf(game)[kind].length > (view[inSight]?.length ?? 0))) break;
        if (nextStep(game) === 'wait') game.forfeit();
        else game.move(nextStep(game));
      }
      if (!isFound) game = await game.verdict().then(() => client.play({ generator }));
    }
    client.close();
    const resumed = (await device(t, server, { store })).game;
    await until(() => resumed.view);
    assert.deepEqual(knowledgeOf(resumed), knowledgeOf(game));
    resumed.forfeit();
    assert.ok((await resumed.verdict()).report.valid);
  }
});

test('a folder keeps a game through a crash, for its owner alone', async (t) => {
  const server = await Server.start(t);
  const folder = join(server.folder, 'bot');
  const first = await device(t, server, { store: new FileStore(folder) });
  await wait(await first.play(), 2);
  await first.games();
  first.close();
  appendFileSync(join(folder, `${first.game.id}.record`), '\n{"at":17');

  const second = await device(t, server, { store: new FileStore(folder) });
  const game = await second.play();
  assert.equal(game.id, first.game.id);
  await wait(game, 1);
  game.forfeit();
  assert.match(recordIn((await game.verdict()).report), /and 3 moves yours(;|$)/);
  assert.deepEqual(
    (await new FileStore(folder).savedGames()).map(({ gameId }) => gameId),
    [game.id],
  );
  for (const name of readdirSync(folder)) assert.equal(statSync(join(folder, name)).mode & 0o077, 0, name);

  writeFileSync(join(folder, 'notes.json'), '{');
  assert.throws(() => new FileStore(folder), /notes.json can’t be read/);
});
