import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../client/src/index.js';
import { FIRST_BALANCE, cancelAt } from './books.js';
import { Stage, eventually } from './programs.js';
import { Visitor, walkOut } from './visitor.js';

/** Every escape pays 3, so a second payment or a refund would show. */
const GENEROUS = {
  BLOCK_SOURCE: 'none',
  ESCAPE_MULTIPLIER: '3',
  CAUGHT_MULTIPLIER: '3',
  ALLOW_BEATABLE_ODDS: 'true',
};
const CLOCK_SLACK_MS = 5000;

test('after a restore no bet is paid twice, and no ticket from before starts a game', async (t) => {
  const stage = new Stage(t);
  const server = await stage.startServer(GENEROUS);
  const site = await stage.startSite(server, { BET_SECONDS: '600' });
  const command = (...words) => execFileSync(server.command[0], words, { env: server.env, stdio: 'pipe' });
  const clients = [];
  t.after(() => clients.forEach((client) => client.close()));

  const buy = async () => {
    const visitor = await Visitor.signUp(site);
    return { visitor, ...(await visitor.bet('100')) };
  };
  const begin = async (bet) => {
    clients.push(await connect(server.url, { ticket: bet.ticket }));
    return { ...bet, game: await clients.at(-1).play() };
  };
  const reach = (bet, state) =>
    eventually(`a bet is ${state}`, async () => (await bet.visitor.stateOf(bet)) === state);
  const win = async (bet) => {
    await walkOut(bet.game);
    await reach(bet, 'settled');
    return bet;
  };

  const paidBefore = await win(await begin(await buy()));
  const liveThenPaid = await begin(await buy());
  const liveThroughout = await begin(await buy());
  const boughtThenPaid = await buy();
  command('backup', join(stage.folder, 'backup'));
  await win(liveThenPaid);
  await win(await begin(boughtThenPaid));
  const paidAfter = await win(await begin(await buy()));
  const begunAfter = await begin(await buy());
  const unused = await buy();
  const refundedAfter = await buy();
  await refundedAfter.visitor.ask('/api/cancel', {});

  for (const client of clients) client.close();
  await server.kill();
  const { DATA_DIR } = server.env;
  for (const name of readdirSync(DATA_DIR))
    if (name.startsWith('fairdelve.sqlite')) rmSync(join(DATA_DIR, name));
  command('restore', join(stage.folder, 'backup'));
  const restoredAt = Date.now();
  await server.start();

  const paid = [paidBefore, liveThenPaid, boughtThenPaid, paidAfter];
  const refunded = [liveThroughout, begunAfter, unused, refundedAfter];
  for (const bet of [...paid, ...refunded]) {
    await assert.rejects(begin(bet), { code: 'bad_ticket' });
    // A player who signs in afresh gets no further with it.
    clients.push(await connect(server.url, await bet.visitor.ask('/api/ticket', {})));
    clients.at(-1).holdBet(bet.ticket);
    await assert.rejects(clients.at(-1).play(), { code: 'bad_ticket' });
  }
  assert.deepEqual(await cancelAt(server, paidAfter.ticket), { state: 'unknown' });
  const { results } = await (await fetch(`${server.url}/api/results?dropped=1`)).json();
  assert.ok(results.some(({ gameId, dropped }) => dropped && gameId === liveThenPaid.game.id));

  await reach(liveThroughout, 'dropped');
  for (const { visitor } of [...paid, ...refunded]) await visitor.ask('/api/cancel', {});
  for (const bet of [begunAfter, unused]) assert.equal(await bet.visitor.stateOf(bet), 'unknown');

  await sleep(Math.max(0, restoredAt + CLOCK_SLACK_MS + 100 - Date.now()));
  paid.push(await win(await begin(await buy())));
  for (const { visitor } of paid) assert.equal(await visitor.balance(), FIRST_BALANCE + 200n);
  for (const { visitor } of refunded) assert.equal(await visitor.balance(), FIRST_BALANCE);
});
