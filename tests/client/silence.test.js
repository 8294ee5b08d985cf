// How soon a dead connection is noticed, on a real socket and by a clock that the test moves.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as breathe } from 'node:timers/promises';
import { Api, Spectator, TryLater } from '../../client/src/index.js';
import { QUICK_MATCHES } from '../web/rival.js';
import { Server } from '../web/server.js';
import { device, until } from './devices.js';
import { Relay } from './relay.js';

/** Takes over the timers that are set from now on. Returns a function that moves them on until something holds. */
function holdTimers(t) {
  const timers = new Map();
  const { clearTimeout: clear } = globalThis;
  let now = 0;
  t.mock.method(globalThis, 'setTimeout', (task, ms) => {
    const timer = { unref: () => timer, refresh: () => timer };
    timers.set(timer, { task, at: now + ms });
    return timer;
  });
  t.mock.method(globalThis, 'clearTimeout', (timer) => timers.delete(timer) || clear(timer));
  return async (isSo) => {
    while (!isSo()) {
      const [timer, { task, at }] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0];
      timers.delete(timer);
      now = at;
      task();
      await breathe();
    }
    t.mock.restoreAll();
    return now;
  };
}

const settings = { ...QUICK_MATCHES, MATCH_COUNTDOWN_MS: '60000' };
const places = {
  'a match': [
    3000,
    (client, rival) => Promise.all([client, rival].map((each) => each.join({ mode: 'race' }))),
  ],
  'a lobby': [
    10_000,
    (client) => client.join({ mode: 'race' }).catch(() => undefined) && until(() => client.state.lobby),
  ],
  'a solo game': [10_000, (client) => client.play()],
};
for (const [place, [mostMs, enter]] of Object.entries(places)) {
  test(`in ${place}, silence is noticed within ${mostMs} ms`, async (t) => {
    const server = await Server.start(t, settings);
    const relay = await Relay.start(t, server);
    const [client, rival] = [await device(t, relay), await device(t, server)];
    const passUntil = holdTimers(t);
    await enter(client, rival);
    rival.close();
    relay.silence();
    assert.ok((await passUntil(() => client.connection.name === 'offline')) <= mostMs);
  });
}

test('a spectator notices silence within 10 s', async (t) => {
  const server = await Server.start(t);
  const relay = await Relay.start(t, server);
  const player = await device(t, server);
  const spectator = new Spectator(relay.url, (await player.play()).id);
  player.close();
  const passUntil = holdTimers(t);
  const watching = spectator.watch();
  while (!spectator.game?.view) await breathe();
  relay.silence();
  assert.ok((await passUntil(() => spectator.state === 'offline')) <= 10_000);
  spectator.close();
  await assert.rejects(watching, /closed/);
});

test('a request that gets no answer fails within 10 s', async (t) => {
  const relay = await Relay.start(t, await Server.start(t));
  relay.isDark = true;
  const passUntil = holdTimers(t);
  let failure;
  new Api(relay.url).json('/api/info').catch((error) => (failure = error));
  assert.ok((await passUntil(() => failure)) <= 10_000);
  assert.ok(failure instanceof TryLater);
});
