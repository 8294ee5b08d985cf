// What a server might try on a client between games, and on its way back into one.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Unfair } from '../../client/src/index.js';
import { Server } from '../web/server.js';
import { TICKET_SECRET, ticketFor } from '../web/tickets.js';
import { device, until, wait } from './devices.js';
import { liar } from './liar.js';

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
