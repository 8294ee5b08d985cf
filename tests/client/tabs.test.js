// Two tabs share a store, and a slow network lets one overtake the other.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryStore } from '../../client/src/index.js';
import { inOrderOfSeating } from '../../client/src/stints.js';
import { Server } from '../web/server.js';
import { device, recordIn, reportOn, until, wait } from './devices.js';
import { Relay } from './relay.js';

/** A guest's tabs, of which `quick` has the seat and `slow` is behind the relay. */
async function twoTabs(t, settings) {
  const server = await Server.start(t, settings);
  const relay = await Relay.start(t, server);
  const store = new MemoryStore();
  const slow = await device(t, relay, { store });
  const quick = await device(t, server, { store });
  await until(() => slow.connection.name === 'elsewhere');

  /** The server seats `slow` and then `quick` again, once it has sent `slow` a message of that type. */
  const overtakeTheWelcome = async (type, meanwhile) => {
    let told = '';
    relay.onServerBytes = (bytes) => (told += bytes);
    const release = relay.hold('server');
    slow.connect();
    await until(() => quick.connection.name === 'elsewhere' && told.includes(`"${type}"`));
    await meanwhile?.();
    quick.connect();
    await until(() => quick.connection.name === 'online');
    return async () => {
      release();
      await until(() => slow.connection.name === 'elsewhere');
    };
  };
  const expectFair = async (tab, detail) => {
    await tab.game.verdict();
    const report = await reportOn(server, tab, tab.game.saved);
    assert.match(recordIn(report), detail);
    assert.deepEqual([...slow.alarms, ...quick.alarms, ...report.doubts], []);
    // Time that went back would excuse a server that cut the game short.
    const { record } = JSON.parse((await tab.archive.fileOf(tab.game.saved)).text);
    assert.ok(record.every(({ at }, index) => index === 0 || at > record[index - 1].at - 250));
  };
  return { server, relay, store, slow, quick, overtakeTheWelcome, expectFair };
}

/** The ending then comes on a connection of its own, and says nothing of the order of the others. */
function comeBack(tab) {
  tab.connect();
  return until(() => tab.state.name === 'playing' && (tab.game.canMove || tab.game.state === 'out'));
}

test('a tab whose hello is overtaken goes on with the other’s game', async (t) => {
  const { relay, slow, quick, expectFair } = await twoTabs(t);
  const release = relay.hold('client');
  slow.connect();
  await until(() => relay.isHolding);
  quick.connect();
  await wait(await quick.play(), 2);
  release();
  await until(() => slow.game);
  await wait(slow.game, 0);
  await comeBack(quick);
  quick.game.forfeit();
  await expectFair(quick, /^5 views true, and 2 moves yours/);
});

test('a tab whose welcome is overtaken doesn’t take the game back to an earlier turn', async (t) => {
  const { quick, overtakeTheWelcome, expectFair } = await twoTabs(t);
  await wait(await quick.play(), 1);
  const release = await overtakeTheWelcome('game_update');
  await wait(quick.game, 2);
  await sleep(300);
  await release();
  await comeBack(quick);
  quick.game.forfeit();
  await expectFair(quick, /^7 views true, and 3 moves yours/);
});

test('nor does it take back the standings of a match in which the player is out', async (t) => {
  const { server, quick, overtakeTheWelcome, expectFair } = await twoTabs(t, { MATCH_TICK_MS: '50' });
  const rival = await device(t, server);
  const terms = { mode: 'score', room: 'a'.repeat(16), seats: 2 };
  const [own, rivals] = await Promise.all([quick.join(terms), rival.join(terms)]);
  await until(() => own.forfeit());
  await until(() => own.state === 'out');
  const threeTicks = () => {
    const goal = rivals.view.turn + 3;
    return until(() => rivals.view.turn >= goal);
  };
  const release = await overtakeTheWelcome('match_standings', threeTicks);
  await threeTicks();
  await release();
  await comeBack(quick);
  rivals.forfeit();
  await expectFair(quick, /yours or silent/);
});

test('a tab that hears of a game after the other has finished it raises no alarm, and changes no record', async (t) => {
  const { quick, overtakeTheWelcome, expectFair } = await twoTabs(t);
  await wait(await quick.play(), 1);
  const release = await overtakeTheWelcome('game_update');
  await wait(quick.game, 2);
  quick.game.forfeit();
  await quick.game.verdict();
  await release();
  await expectFair(quick, /^5 views true, and 3 moves yours/);
  assert.deepEqual(quick.openGames(), []);
});

test('a tab with an old welcome leaves alone the game that the other has sealed', async (t) => {
  const { store, quick, overtakeTheWelcome, expectFair } = await twoTabs(t);
  const release = await overtakeTheWelcome('welcome');
  const add = store.addToRecord.bind(store);
  store.addToRecord = (gameId, entry) =>
    add(gameId, entry).then(() => entry.sent?.type === 'seal' && release());
  quick.play().catch(() => undefined);
  await until(() => quick.game);
  await wait(quick.game, 1);
  quick.game.forfeit();
  await expectFair(quick, /^2 views true, and 1 move yours/);
});

test('a move from a tab that has lost its seat unawares doesn’t undo the other’s forfeit', async (t) => {
  const { relay, store, slow, quick, expectFair } = await twoTabs(t);
  slow.connect();
  await wait(await slow.play(), 1);
  relay.silence();
  quick.connect();
  await until(() => quick.game);
  await wait(quick.game, 1);
  const add = store.addToRecord.bind(store);
  let wasSent = false;
  store.addToRecord = async (gameId, entry) => {
    await add(gameId, entry);
    if (entry.sent?.type !== 'forfeit') return;
    await sleep(5); // The move must bear a later time.
    wasSent = slow.game.move('wait');
  };
  quick.game.forfeit();
  await expectFair(quick, /^4 views true, and 2 moves yours/);
  assert.ok(wasSent);
});

test('a roster that comes after the other tab has started the game raises no alarm', async (t) => {
  const { relay, store, slow, quick, expectFair } = await twoTabs(t);
  let release;
  const add = store.addToRecord.bind(store);
  store.addToRecord = (gameId, entry) => {
    if (entry.sent?.type === 'seal') release = relay.hold('server');
    return add(gameId, entry);
  };
  let told = '';
  relay.onServerBytes = (bytes) => (told += bytes);
  slow.connect();
  slow.play().catch(() => undefined);
  await until(() => told.includes('"roster"'));
  // The roster gets through, and the news that the seat is taken doesn't.
  const releaseTheRest = relay.hold('server');
  await comeBack(quick);
  await wait(quick.game, 1);
  await sleep(1200);
  release();
  const starts = async () =>
    (await store.recordOf(quick.game.id)).filter(({ sent }) => sent?.type === 'start');
  await until(async () => slow.alarms.length > 0 || (await starts()).length === 2);
  releaseTheRest();
  quick.game.forfeit();
  await expectFair(quick, /^2 views true, and 1 move yours/);
});

test('the time in which an old tab and a new one both note entries counts once', async (t) => {
  const { server, relay, store, slow, expectFair } = await twoTabs(t);
  slow.connect();
  await wait(await slow.play(), 1);
  relay.silence();
  const fresh = await device(t, server, { store });
  await wait(fresh.game, 1);
  await sleep(1200);
  assert.ok(slow.game.move('wait'));
  await wait(fresh.game, 1);
  fresh.game.forfeit();
  await expectFair(fresh, /^5 views true, and 3 moves yours/);
});

test('a sleep that both tabs notice counts once', async (t) => {
  const { slow, quick } = await twoTabs(t);
  await wait(await quick.play(), 1);
  const { now } = Date;
  t.mock.method(Date, 'now', () => now() + 30_000);
  await wait(quick.game, 1);
  await comeBack(slow);
  slow.game.forfeit();
  assert.ok((await slow.game.verdict()).report.valid);
  assert.deepEqual([...slow.alarms, ...quick.alarms], []);
  const { record } = JSON.parse((await slow.archive.fileOf(slow.game.saved)).text);
  assert.equal(Math.round(record.reduce((sum, { leap = 0 }) => sum + leap, 0) / 30_000), 1);
});

const hello = (at, stint) => ({ at, stint, isHello: true });
const heard = (at, stint, type) => ({ at, stint, received: { type, gameId: 'g', turn: 0 } });
const timesOf = (...entries) => inOrderOfSeating(entries, 'g').map(({ at }) => at);

test('a late roster is dated when the other tab got its own, also if a rival then kept both waiting', () => {
  const times = timesOf(
    heard(0, 1, 'fairness_offer'),
    hello(100, 2),
    hello(200, 3),
    heard(300, 3, 'welcome'),
    heard(301, 3, 'roster'),
    heard(3000, 3, 'game_start'),
    heard(3001, 3, 'game_update'),
    heard(3500, 2, 'welcome'),
    heard(3501, 2, 'roster'),
  );
  assert.deepEqual(times, [0, 301, 301, 301, 301, 3000, 3001]);
});

test('a roster that a server repeats in mid-game can’t make the record’s time go back', () => {
  const times = timesOf(
    heard(0, 1, 'game_start'),
    hello(100, 2),
    hello(200, 3),
    heard(1000, 3, 'game_start'),
    heard(5000, 1, 'game_update'),
    heard(6000, 2, 'roster'),
  );
  assert.deepEqual(times, [0, 5000, 5000, 5000]);
});

/** Until the returned function is called, or only for a message of that type. */
function refuseEntries(t, store, type) {
  const add = store.addToRecord.bind(store);
  const { mock } = t.mock.method(store, 'addToRecord', (gameId, entry) =>
    !type || (entry.sent ?? entry.received)?.type === type
      ? Promise.reject(new Error('It is full.'))
      : add(gameId, entry),
  );
  return () => mock.restore();
}

async function expectNoRecord(tab, saved) {
  const { report, checks } = await tab.archive.verdictOn(saved);
  assert.ok(report.valid, JSON.stringify(checks));
  assert.deepEqual(checks.at(-1), {
    name: 'Record',
    status: 'skipped',
    detail: 'part of it couldn’t be stored',
  });
  const { text, record } = await tab.archive.fileOf(saved);
  assert.deepEqual([record, JSON.parse(text).record, tab.alarms], ['incomplete', undefined, []]);
}

test('a tab whose write fails still has the whole record, with the other tab’s moves', async (t) => {
  const { store, slow, quick } = await twoTabs(t);
  await wait(await quick.play(), 1);
  t.mock.method(store, 'addToRecord', () => Promise.reject(new Error('It is full.')), { times: 1 });
  for (const tab of [slow, quick]) {
    await comeBack(tab);
    await wait(tab.game, 2);
  }
  await comeBack(slow);
  slow.game.forfeit();
  const { report } = await slow.game.verdict();
  assert.match(recordIn(report), /and 5 moves yours/);
  assert.ok(report.valid);
});

for (const type of ['seal', 'roster', 'start', 'game_start', 'player_move']) {
  test(`a ${type} that one tab can’t store doesn’t fail the game in the other`, async (t) => {
    const { store, slow, quick } = await twoTabs(t);
    const mend = refuseEntries(t, store, type);
    await wait(await quick.play(), 2);
    mend();
    await comeBack(slow);
    await wait(slow.game, 1);
    await until(() => slow.game.checks);
    slow.game.forfeit();
    await slow.game.verdict();
    await expectNoRecord(slow, slow.game.saved);
  });
}

test('games that were played while the store was full don’t fail after a reload', async (t) => {
  const { server, store, quick } = await twoTabs(t);
  for (let games = 0; games < 2; games++) {
    const game = await quick.play();
    await wait(game, 1);
    const mend = refuseEntries(t, store);
    const { mock } = t.mock.method(store, 'remember', () => assert.fail('It is full.'));
    await wait(game, 2);
    mend();
    mock.restore();
    game.forfeit();
    assert.match(recordIn((await game.verdict()).report), /3 moves yours/);
  }
  const reloaded = await device(t, server, { store });
  const games = await reloaded.games();
  assert.equal(games.length, 2);
  for (const saved of games) await expectNoRecord(reloaded, saved);
});

test('a full disk that had no room for a note either doesn’t fail the game in the other tab', async (t) => {
  const { store, slow, quick } = await twoTabs(t);
  await wait(await quick.play(), 1);
  const mend = refuseEntries(t, store);
  const { mock } = t.mock.method(store, 'remember', () => assert.fail('It is full.'));
  await wait(quick.game, 2);
  mend();
  mock.restore();
  await comeBack(slow);
  await until(() => quick.connection.name === 'elsewhere');
  slow.game.forfeit();
  await slow.game.verdict();
  await expectNoRecord(slow, slow.game.saved);
});

test('a match goes on without an alarm in a tab that lacks part of the record', async (t) => {
  const { server, store, slow, quick } = await twoTabs(t);
  const rival = await device(t, server);
  const mend = refuseEntries(t, store, 'seal');
  const terms = { mode: 'score', room: 'a'.repeat(16), seats: 2 };
  await Promise.all([quick.join(terms), rival.join(terms)]);
  mend();
  await comeBack(slow);
  await until(() => slow.game.checks);
  assert.deepEqual([slow.game.checks.at(-1).status, slow.alarms], ['skipped', []]);
});

test('a write that fails after the ending leaves the record whole', async (t) => {
  const { store, slow, quick, expectFair } = await twoTabs(t);
  await wait(await quick.play(), 1);
  await comeBack(slow);
  slow.game.forfeit();
  await slow.game.verdict();
  refuseEntries(t, store);
  quick.connect();
  await until(() => quick.game.saved);
  assert.equal(quick.archive.isAllStored, false);
  await expectFair(slow, /^3 views true, and 1 move yours/);
});

/** It keeps only notes from here on, like a browser that has no IndexedDB or has lost it. */
function loseTheDatabase(t, store) {
  for (const name of ['addToRecord', 'recordOf', 'saveGame', 'savedGames'])
    t.mock.method(store, name, () => Promise.reject(new Error('It is gone.')));
}

test('without a database, a tab that takes over checks the part that it saw', async (t) => {
  const { store, slow, quick } = await twoTabs(t);
  loseTheDatabase(t, store);
  await wait(await quick.play(), 1);
  for (const tab of [slow, quick, slow]) {
    await comeBack(tab);
    await wait(tab.game, 1);
  }
  slow.game.forfeit();
  const { report } = await slow.game.verdict();
  assert.match(
    recordIn(report),
    /^4 views true, and 2 moves yours; it begins after the offer.*2 more moves fell/,
  );
  assert.deepEqual([report.valid, slow.alarms], [true, []]);
});

test('without a database, a seed that the other tab sent doesn’t fail the game', async (t) => {
  const { store, slow, quick } = await twoTabs(t);
  loseTheDatabase(t, store);
  slow.connect();
  await until(() => slow.isFree);
  const stop = slow.on('state', ({ name }) => name === 'revealing' && slow.close());
  slow.play().catch(() => undefined);
  await until(() => slow.connection.name === 'closed');
  stop();
  await comeBack(quick);
  await wait(quick.game, 1);
  await comeBack(slow);
  slow.game.forfeit();
  await slow.game.verdict();
  await expectNoRecord(slow, slow.game.saved);
});

test('a database that is lost in mid-game casts no doubt on the server', async (t) => {
  const { store, quick } = await twoTabs(t);
  await wait(await quick.play(), 1);
  loseTheDatabase(t, store);
  await wait(quick.game, 2);
  quick.game.forfeit();
  await quick.game.verdict();
  await expectNoRecord(quick, quick.game.saved);
});
