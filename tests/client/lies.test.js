// What a server might try on a client between games, and on its way back into one.

import assert from 'node:assert/strict';
import { createPrivateKey, sign } from 'node:crypto';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryStore, Unfair } from '../../client/src/index.js';
import { Server } from '../web/server.js';
import { TICKET_SECRET, ticketFor } from '../web/tickets.js';
import { device, until, verifier, wait } from './devices.js';
import { liar } from './liar.js';
import { signedText, viewsHashOf } from './protocol/hashes.js';

async function giveUp(game) {
  await until(() => game.forfeit());
  return game.verdict();
}

test('a game with the house’s seed can’t take the place of the one that was sealed', async (t) => {
  const server = await Server.start(t, { TICKET_SECRET });
  const { offer, gameProof } = await (await device(t, server)).play({ seed: 'the house’s' });
  const swap = { type: 'game_start', resumed: true, offer, gameProof };
  const house = await liar(t, server, {
    up: (message) => (message.type === 'seal' ? house.say(swap) : message),
  });
  const client = await device(t, house, { ticket: ticketFor('ann') });
  client.play({ seed: 'mine' }).catch(() => undefined);
  await until(() => client.alarms.length > 0);
  assert.match(client.alarms[0], /never accepted/);
  assert.equal(client.game, undefined);

  // Nor can a dropped connection bring a guest a game.
  const guest = await device(t, house);
  house.cut();
  await until(() => !guest.isFree);
  await until(() => guest.isFree);
  house.say(swap);
  await until(() => guest.alarms.length > 0);
  assert.equal(guest.game, undefined);
});

test('forgetting a guest opens no gap for the house to give up in', async (t) => {
  const server = await Server.start(t);
  let hasForgotten = false;
  const house = await liar(t, server, {
    up: (message) => (hasForgotten && message.token ? { ...message, token: 'unknown' } : message),
    down: (message) => (hasForgotten && message.type.startsWith('game_') ? undefined : message),
  });
  const client = await device(t, house);
  const game = await client.play();
  await wait(game, 2);
  hasForgotten = true;
  await giveUp((await device(t, server, { token: client.welcome.token })).game);
  house.cut();
  assert.equal((await game.verdict()).report.valid, false);
});

test('a game that goes back on a new connection can’t pass for an overtaken tab', async (t) => {
  const server = await Server.start(t);
  let welcomes = 0;
  const earlier = {};
  const house = await liar(t, server, {
    down: (message) => {
      if (message.type === 'welcome') welcomes++;
      if (welcomes === 2 && message.type.startsWith('game_')) earlier[message.type] ??= message;
      return (welcomes === 3 && earlier[message.type]) || message;
    },
  });
  const game = await (await device(t, house)).play();
  for (const turns of [1, 3, 0]) {
    await wait(game, turns);
    const before = welcomes;
    house.cut();
    await until(() => welcomes > before && game.canMove);
  }
  const { checks } = await giveUp(game);
  assert.match(checks.find(({ status }) => status === 'failed').detail, /went back from turn 4 to 1/);
});

test('a second tab’s welcome can’t bring a guest a game with the house’s seed', async (t) => {
  const server = await Server.start(t);
  const { offer, gameProof } = await (await device(t, server)).play({ seed: 'the house’s' });
  const store = new MemoryStore();
  let isHolding = false;
  let held;
  const house = await liar(t, server, { down: (message) => (isHolding ? void (held ??= message) : message) });
  const tab = await device(t, house, { store });
  isHolding = true;
  house.cut();
  await until(() => held);
  await device(t, server, { store });
  house.say({ ...held, resumes: true, lastGameId: offer.body.gameId });
  house.say({ type: 'game_start', resumed: true, offer, gameProof });
  await until(() => tab.alarms.length > 0);
  assert.match(tab.alarms[0], /never accepted/);
});

test('a start and standings that are shown to a second tab can’t make an active player look idle', async (t) => {
  const server = await Server.start(t, { BLOCK_SOURCE: 'none', IDLE_LIMIT_MS: '4000' });
  const store = new MemoryStore();
  let start;
  let isForfeiting = false;
  const house = await liar(t, server, {
    up: (message) => (isForfeiting && message.type === 'player_move' ? { type: 'forfeit' } : message),
    down: (message) => (message.type === 'game_start' ? (start = message) : message),
  });
  const stage = await liar(t, server, {
    up: (message) => {
      if (!start) return message;
      stage.say({ ...second.welcome, id: message.id, resumes: true, lastGameId: game.id });
      stage.say({ ...start, resumed: true, offer: game.offer });
      stage.say({ type: 'match_standings', turn: 0, seats: [{}] });
    },
  });
  const second = await device(t, stage, { store });
  const game = await (await device(t, house, { store })).play();
  await wait(game, 1);
  second.connect();
  await until(() => second.game?.standings.length);
  second.close();
  for (let turn = 0; turn < 10; turn++) await sleep(500).then(() => wait(game, 1));
  isForfeiting = true;
  game.move('wait');
  const { checks } = await game.verdict();
  assert.match(checks.find(({ status }) => status === 'failed').detail, /nor sat out its idle limit/);
});

for (const when of ['on a return', 'after a return']) {
  test(`a second tab’s welcome can’t make a finished game pass for a new one, ${when}`, async (t) => {
    const server = await Server.start(t);
    const store = new MemoryStore();
    const latest = {};
    let isSilent = false;
    const house = await liar(t, server, {
      down: (message) => {
        latest[message.type] = message;
        return isSilent ? undefined : message;
      },
    });
    const tab = await device(t, house, { store });
    const old = await tab.play();
    await giveUp(old);
    const { welcome, game_start: start, game_over: ending } = latest;
    isSilent = when === 'on a return';
    house.cut();
    await until(() => latest.welcome !== welcome && (isSilent || tab.isFree));
    isSilent = true;
    await device(t, server, { store });
    let given;
    tab.play().then(
      (game) => (given = game),
      () => undefined,
    );
    if (when === 'on a return') house.say({ ...latest.welcome, resumes: true });
    house.say({ ...start, id: undefined, resumed: true, offer: old.offer });
    house.say({ ...ending, id: undefined });
    await until(() => tab.alarms.length > 0 || tab.endings.length > 1);
    assert.equal(given?.id, undefined);
  });
}

for (const [age, alarm] of [
  ['recent', /never accepted/],
  ['long past', /a game that has ended/],
]) {
  test(`a ${age} game can’t pass for one in play after a reload`, async (t) => {
    const server = await Server.start(t);
    const store = new MemoryStore();
    let start;
    const house = await liar(t, server, {
      down: (message) => (message.type === 'game_start' ? (start = message) : message),
    });
    const tab = await device(t, house, { store });
    const old = await tab.play();
    await giveUp(old);
    tab.close();
    if (age === 'long past') store.remember('endedGames', undefined);
    const reloaded = await device(t, house, { store });
    house.say({ ...start, id: undefined, resumed: true, offer: old.offer });
    await until(() => reloaded.alarms.length > 0);
    assert.match(reloaded.alarms[0], alarm);
  });
}

test('a lie that one tab caught stays caught in a tab that lacks part of the record', async (t) => {
  const server = await Server.start(t);
  const store = new MemoryStore();
  const house = await liar(t, server, {
    up: (message) => (message.direction === 'up' ? { type: 'forfeit' } : message),
  });
  const first = await device(t, house, { store });
  await wait(await first.play(), 1);
  const second = await device(t, house, { store });
  await until(() => second.game?.canMove);
  t.mock.method(store, 'addToRecord', () => Promise.reject(new Error('It is full.')), { times: 1 });
  await wait(second.game, 1);
  second.game.move('up');
  const caught = await second.game.verdict();
  first.connect();
  await until(() => first.game.saved);
  const { report, checks } = await first.game.verdict();
  assert.equal(report.valid, false);
  assert.deepEqual([checks, (await first.games())[0].checks], [caught.checks, caught.checks]);
});

test('an old offer can’t make the client drop a finished game', async (t) => {
  const server = await Server.start(t);
  let first;
  const house = await liar(t, server, {
    down: (message) =>
      message.type === 'fairness_offer' ? { ...message, offer: (first ??= message.offer) } : message,
  });
  const client = await device(t, house);
  await giveUp(await client.play());
  await assert.rejects(client.play(), /played already/);
  assert.equal((await client.games()).length, 1);
});

test('a second ending changes neither the proof nor the record', async (t) => {
  const server = await Server.start(t);
  let ending;
  const house = await liar(t, server, {
    down(message) {
      if (message.type === 'game_over') ending = structuredClone(message);
      if (message.type !== 'welcome' || !ending) return message;
      house.say({ ...message, resumes: true });
      ending.proof.result.signature = '00'.repeat(64);
      return ending;
    },
  });
  const client = await device(t, house);
  await giveUp(await client.play());
  const kept = async () => {
    const { result, record } = JSON.parse((await client.archive.fileOf((await client.games())[0])).text);
    return { result, record };
  };
  const before = await kept();
  house.cut();
  await until(() => client.alarms.length > 0);
  assert.match(client.alarms[0], /another result/);
  assert.deepEqual(await kept(), before);
});

test('a result that is withheld raises the alarm, and is still sought', async (t) => {
  const server = await Server.start(t);
  const withhold = async (status, code) => {
    let isHidden = false;
    const house = await liar(t, server, {
      get: () => (isHidden ? [status, { code, message: 'No.' }] : undefined),
      down(message) {
        if (!isHidden) return message;
        return message.type === 'welcome'
          ? { ...message, resumes: false }
          : message.type === 'pong' && message;
      },
    });
    const client = await device(t, house);
    const game = await client.play();
    await wait(game, 1);
    isHidden = true;
    house.cut();
    await assert.rejects(game.verdict(), Unfair);
    assert.match(client.alarms.join(), /^The server won’t give the result of your game \w+\.$/);
    assert.equal(client.openGames().length, 1);
  };
  await Promise.all([withhold(409, 'game_live'), withhold(500, 'internal')]);
});

/** Shows a treasure that the player doesn't hold, on the second turn. */
const withFalseView = (message) =>
  message.type === 'game_update' && message.turn === 2
    ? { ...message, player: { ...message.player, hasTreasure: true } }
    : message;

test('a false view that the server won’t sign is caught during play', async (t) => {
  const client = await device(t, await liar(t, await Server.start(t), { down: withFalseView }));
  const game = await client.play();
  await wait(game, 3);
  await until(() => client.alarms.length > 0);
  assert.deepEqual(
    [client.alarms, game.state],
    [["The server won't sign the views that it showed you up to turn 3."], 'playing'],
  );
});

test('a false view that the server signs is proven by that receipt alone', async (t) => {
  const server = await Server.start(t);
  const key = createPrivateKey({
    format: 'der',
    type: 'pkcs8',
    key: Buffer.from(`302e020100300506032b657004220420${server.privateKey}`, 'hex'),
  });
  const views = [];
  let receipts = 0;
  const house = await liar(t, server, {
    down(honest) {
      const message = withFalseView(honest);
      if (message.type === 'game_update') views.push(message);
      if (!message.receipt) return message;
      receipts++;
      const body = { ...message.receipt.body, viewsHash: viewsHashOf(views) };
      return {
        ...message,
        receipt: { body, signature: sign(null, Buffer.from(signedText(body)), key).toString('hex') },
      };
    },
  });
  const client = await device(t, house);
  const game = await client.play();
  await wait(game, 3);
  await until(() => receipts > 0);
  await wait(game, 1);
  await giveUp(game);
  await until(() => client.alarms.length > 0);
  assert.match(client.alarms[0], /^The server has signed two things that disagree: a receipt for the views/);

  const proof = JSON.parse((await client.archive.fileOf(game.saved)).text);
  for (const type of ['receipt', 'game_over']) {
    const record = [proof.record.find(({ received }) => received?.type === type)];
    const { report } = await verifier.verify(JSON.stringify({ ...proof, record }));
    assert.equal(report.checks.at(-1).code, 'signed_false_view', type);
  }
});

test('a server that plays on and gives no receipt raises the alarm', async (t) => {
  const house = await liar(t, await Server.start(t), {
    down: (message) => (message.type === 'receipt' ? undefined : message),
  });
  const client = await device(t, house);
  const game = await client.play();
  while (client.alarms.length === 0) {
    await wait(game, 1);
    await sleep(500);
  }
  assert.match(client.alarms[0], /won’t sign for it/);
});

test('a server can’t shed unsigned views by starting anew, or by ending with no receipt', async (t) => {
  const server = await Server.start(t);
  const seen = {};
  const house = await liar(t, server, {
    down(message) {
      seen[message.type] = message;
      if (message.type === 'receipt') return undefined;
      return message.type === 'game_over' ? { ...message, receipt: undefined } : message;
    },
  });
  const startAnew = () => house.say({ ...seen.game_start, resumed: true, offer: seen.fairness_offer.offer });
  for (const shed of [giveUp, startAnew]) {
    const client = await device(t, house);
    const game = await client.play();
    await wait(game, 1);
    await shed(game);
    await until(() => client.alarms.length > 0);
    assert.match(client.alarms[0], /won’t sign for what it last showed you/);
  }
});
