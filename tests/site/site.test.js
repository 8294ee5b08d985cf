import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect } from '../../client/src/index.js';
import { freePort } from '../web/ports.js';
import { bin } from '../web/server.js';
import { TICKET_SECRET, signTicket } from '../web/tickets.js';
import { FIRST_BALANCE, rowsOf } from './books.js';
import { EXAMPLE, SECRETS, Stage, TINY, eventually } from './programs.js';
import { Visitor, walkOut } from './visitor.js';

const GENEROUS = {
  BLOCK_SOURCE: 'none',
  ESCAPE_MULTIPLIER: '3',
  CAUGHT_MULTIPLIER: '3',
  ALLOW_BEATABLE_ODDS: 'true',
};

async function open(t, siteSettings) {
  const stage = new Stage(t);
  const server = await stage.startServer(GENEROUS);
  const site = await stage.startSite(server, siteSettings);
  return { server, site, visitor: await Visitor.signUp(site) };
}

async function begin(t, url, { ticket }) {
  const client = await connect(url, { ticket });
  t.after(() => client.close());
  return client.play();
}

function reach(visitor, bet, state) {
  return eventually(`the bet is ${state}`, async () => (await visitor.stateOf(bet)) === state);
}

test('one command starts the site and a server that settle a bet, and stops both', async (t) => {
  const stage = new Stage(t);
  const [port, gamePort] = [await freePort(), await freePort()];
  const env = {
    ...TINY,
    ...GENEROUS,
    PATH: process.env.PATH,
    FAIRDELVE_BIN: bin,
    PORT: gamePort,
    SITE_PORT: port,
    DATA_DIR: join(stage.folder, 'game'),
    SITE_DATABASE: join(stage.folder, 'site.sqlite'),
  };
  const site = await stage.start([join(EXAMPLE, 'run')], env, {
    port,
    readyAt: /Open http/,
    stopWith: 'SIGTERM',
  });
  const visitor = await Visitor.signUp(site);
  const { gameUrl } = await visitor.ask('/api/ticket', {});
  await eventually('the server is up', () => fetch(`${gameUrl}/health/live`).catch(() => false));
  const bet = await visitor.bet('7');
  await walkOut(await begin(t, gameUrl, bet));
  await reach(visitor, bet, 'settled');
  assert.equal(await visitor.balance(), FIRST_BALANCE + 14n);
  await site.stop();
  for (const url of [site.url, gameUrl]) await assert.rejects(fetch(url));
});

test('a request from another page, without an account or with a bad stake moves no money', async (t) => {
  const { site, visitor } = await open(t);
  for (const headers of [{}, { Origin: 'null' }, { Origin: 'http://127.0.0.1:1' }])
    await assert.rejects(visitor.ask('/api/bet', { amount: '1' }, headers), { status: 403 });
  await assert.rejects(new Visitor(site).bet('1'), { status: 401 });
  for (const amount of ['0', '-5', '01', '1.5', '1e3', '1\n', '', 5, ['5'], null, '9'.repeat(31)])
    await assert.rejects(visitor.bet(amount), { status: 400 });
  for (const terms of [{ mode: 'a b' }, { mode: '' }, { generator: {} }])
    await assert.rejects(visitor.bet('1', terms), { status: 400 });
  for (const amount of ['10001', '9'.repeat(30)]) await assert.rejects(visitor.bet(amount), { status: 402 });
  await assert.rejects(visitor.bet('1', { more: 'x'.repeat(2000) }), { status: 413 });
  for (const name of ['', 'a\nb', 'x'.repeat(25)])
    await assert.rejects(Visitor.signUp(site, name), { status: 400 });
  assert.equal(await visitor.balance(), FIRST_BALANCE);
  assert.deepEqual(rowsOf(site, 'SELECT * FROM bets'), []);
});

test('bets at the same moment never overdraw, and an unused one gives way to the next', async (t) => {
  const { server, site, visitor } = await open(t);
  await Promise.allSettled(Array.from({ length: 8 }, () => visitor.bet('6000')));
  assert.equal(await visitor.balance(), 4000n);
  assert.equal(rowsOf(site, "SELECT 1 FROM bets WHERE state = 'open'").length, 1);
  const first = await visitor.bet('10000');
  await visitor.bet('1');
  assert.equal(await visitor.balance(), 9999n);
  await assert.rejects(begin(t, server.url, first), { code: 'bet_spent' });
});

test('an expired bet is refunded only on the server’s word, and never while its game is live', async (t) => {
  const { server, site, visitor } = await open(t, { BET_SECONDS: '3' });
  const other = await Visitor.signUp(site);
  const played = await visitor.bet('100');
  const game = await begin(t, server.url, played);
  const unused = await other.bet('100');
  await server.kill();
  await assert.rejects(other.bet('1'), { status: 503 });
  const [{ last }] = rowsOf(site, 'SELECT MAX(expiresAt) AS last FROM bets');
  await eventually('both have expired', () => Date.now() > last + 500);
  assert.equal(await other.balance(), FIRST_BALANCE - 100n);
  await server.start();
  await reach(other, unused, 'cancelled');
  assert.equal(await other.balance(), FIRST_BALANCE);
  assert.equal(await visitor.stateOf(played), 'open');
  await walkOut(game);
  await reach(visitor, played, 'settled');
  assert.equal(await visitor.balance(), FIRST_BALANCE + 200n);
  for (const secret of [...Object.values(SECRETS), played.ticket]) assert.ok(!site.output.includes(secret));
});

test('a balance beyond 64 bits is exact, and a bet that the site never took pays nothing', async (t) => {
  const { server, site, visitor } = await open(t);
  const rich = 10n ** 29n + 1n;
  rowsOf(site, `UPDATE accounts SET balance = '${rich}' RETURNING id`);
  const { account } = await visitor.ask('/api/account');
  const iat = Date.now() / 1000;
  const claims = { sub: account.id, aud: SECRETS.TICKET_AUDIENCE, iat, exp: iat + 60 };
  const ticket = signTicket({ ...claims, bet: { id: 'b-1', amount: '5', currency: 'coins' } }, TICKET_SECRET);
  await walkOut(await begin(t, server.url, { ticket }));
  await eventually('the site has said so', () => site.output.includes('never took'));
  const bet = await visitor.bet(`${rich}`);
  await walkOut(await begin(t, server.url, bet));
  await reach(visitor, bet, 'settled');
  assert.equal(await visitor.balance(), 3n * rich);
});

test('the tests run the versions that the example installs', () => {
  const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json')));
  const { devDependencies } = manifestIn(join(EXAMPLE, '../..'));
  for (const [name, version] of Object.entries(manifestIn(EXAMPLE).dependencies))
    assert.equal(devDependencies[name], version);
});
