// What the console's API refuses, on the real server.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Server } from '../web/server.js';
import { signTicket, ticketFor } from '../web/tickets.js';
import { ADMIN_TOKEN, SETTINGS, admin, refusalOf, request } from './console.js';

test('without ADMIN_TOKEN, nothing is under /admin', async (t) => {
  const server = await Server.start(t);
  for (const path of ['/admin', '/admin/', '/admin/status'])
    assert.equal((await fetch(server.url + path)).status, 404, path);
  assert.equal((await request(server, 'status')).status, 404);
  const elsewhere = await fetch(`${server.url}/nowhere`, { method: 'POST', body: '' });
  assert.ok(elsewhere.status >= 400);
  assert.equal((await request(server, 'pause', '')).status, elsewhere.status);
});

test('ten wrong tokens get 401, and further ones 429, which locks the right one out of nothing', async (t) => {
  const server = await Server.start(t, SETTINGS);
  // Neither counts. Any page could have a browser send the second.
  for (let time = 0; time < 12; time++) {
    await admin(server, 'status');
    assert.deepEqual(await refusalOf(server, 'pause', '', ''), [401, 'bad_token']);
  }
  const wrong = [
    'Bearer',
    `Bearer ${ADMIN_TOKEN}x`,
    ADMIN_TOKEN,
    `Basic ${ADMIN_TOKEN}`,
    `Bearer ${ADMIN_TOKEN.slice(0, -1)}`,
  ];
  for (const header of wrong) {
    assert.deepEqual(await refusalOf(server, 'pause', '', header), [401, 'bad_token']);
  }
  const { paused, actions } = await admin(server, 'status');
  assert.deepEqual([paused, actions], [false, []]);
  for (const header of wrong) {
    assert.deepEqual(await refusalOf(server, 'status', undefined, header), [401, 'bad_token']);
  }
  assert.deepEqual(await refusalOf(server, 'status', undefined, 'Bearer guess'), [429, 'rate_limited']);
  await admin(server, 'pause', '');
  const refused = await request(server, 'status', undefined, 'Bearer guess');
  assert.equal(refused.status, 429);
  assert.match(refused.headers.get('Retry-After'), /^[1-6]$/);
  for (const path of ['/admin', '/admin/', '/api/info'])
    assert.equal((await fetch(server.url + path)).status, 200, path);
});

test('each 429 names TRUSTED_PROXIES to a proxy that isn’t trusted, and to nobody else', async (t) => {
  const server = await Server.start(t, { ...SETTINGS, RATE_LIMITS: 'on' });
  async function refusalAt(path, headers) {
    for (let time = 0; time < 2000; time++) {
      const response = await fetch(server.url + path, {
        headers: { Authorization: 'Bearer no', ...headers },
      });
      const { message } = await response.json();
      if (response.status === 429) return message;
    }
    assert.fail(`${path} has no limit`);
  }
  const paths = [`/api/verify/${'0'.repeat(32)}`, '/admin/status'];
  for (const path of paths) assert.match(await refusalAt(path), /(allows|tokens)\.$/);
  for (const path of paths)
    assert.match(await refusalAt(path, { 'X-Forwarded-For': '192.0.2.1' }), /\. A .*TRUSTED_PROXIES/);
});

test('bad requests are refused, and do nothing', async (t) => {
  const server = await Server.start(t, SETTINGS);
  const forged = signTicket({ sub: 'ann' }, 'another secret of thirty-two bytes');
  for (const [path, body, status] of [
    ['pause', undefined, 404],
    ['status', '', 404],
    ['ban', '', 404],
    ['players/ann/pause', '', 404],
    ['players/ann', undefined, 404],
    ['games/none', undefined, 404],
    ['bets/none', undefined, 404],
    ['totals?days=0', undefined, 400],
    ['totals?days=3661', undefined, 400],
    ['players/a%20b/ban', '', 400],
    ['players//ban', '', 400],
    ['pause', 'two\nlines', 400],
    ['pause', new Uint8Array([0xff]), 400],
    ['pause', 'x'.repeat(501), 400],
    ['pause', 'x'.repeat(16_384), 400],
    ['pause', 'x'.repeat(16_385), 413],
    ['bets/cancel', '', 400],
    ['bets/cancel', forged, 400],
    ['bets/cancel', ticketFor('ann'), 400],
  ]) {
    assert.equal((await request(server, path, body)).status, status, `${path} with ${body?.length} bytes`);
  }
  const status = await request(server, 'status');
  assert.equal(status.headers.get('Cache-Control'), 'no-store');
  assert.deepEqual(await status.json(), {
    paused: false,
    online: { count: 0, players: [] },
    bans: [],
    actions: [],
  });
});
