// Holds the site's database to what the game server has signed.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'libsql';
import { bin } from '../web/server.js';
import { ADMIN_TOKEN } from './programs.js';

export const FIRST_BALANCE = 10_000n;

export function rowsOf(site, sql) {
  const database = new Database(site.env.SITE_DATABASE, { timeout: 5000 });
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

export async function proofsOf(server) {
  const all = [];
  for (let page = { next: 0, more: true }; page.more;) {
    page = await (await fetch(`${server.url}/api/proofs?limit=256&after=${page.next}`)).json();
    all.push(...page.proofs.map(({ proof }) => proof));
  }
  return all;
}

export async function cancelAt(server, ticket) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  return (await fetch(`${server.url}/admin/bets/cancel`, { method: 'POST', headers, body: ticket })).json();
}

/** Gives the audit's report, whether or not it passes. */
export async function audit(server, folder) {
  const words = ['audit', '--json', '--key', server.key, '--state', join(folder, 'audit'), server.url];
  const run = promisify(execFile)(join(bin, 'fairdelve-verify'), words, { cwd: folder });
  return JSON.parse((await run.catch((failure) => failure)).stdout);
}

/** By bet id, which no two seats may share. */
export function signedBetsIn(proofs) {
  const signed = new Map();
  for (const { offer, roster, result } of proofs) {
    roster.body.seats.forEach(({ playerId, bet }, seat) => {
      assert.ok(bet, `Game ${offer.body.gameId} has a seat without a bet.`);
      assert.ok(!signed.has(bet.id), `Bet ${bet.id} was played twice.`);
      const { payout, multiplierMilli, outcome } = result.body.seats[seat];
      assert.equal(payout, `${(BigInt(bet.amount) * BigInt(multiplierMilli)) / 1000n}`);
      const isMatch = roster.body.seats.length > 1;
      signed.set(bet.id, { ...bet, playerId, gameId: offer.body.gameId, payout, outcome, isMatch });
    });
  }
  return signed;
}

/** A bet in a proof is settled as signed, any other is refunded, and each balance follows from the proofs alone. */
export function checkBooks(site, signed) {
  const bets = new Map(rowsOf(site, 'SELECT * FROM bets').map((bet) => [bet.id, bet]));
  for (const id of signed.keys()) assert.ok(bets.has(id), `Bet ${id} was played, and never debited.`);
  for (const { id, accountId, amount, state, gameId, paid } of bets.values()) {
    const seat = signed.get(id);
    assert.deepEqual(
      { id, state, accountId, amount, gameId, paid },
      seat
        ? {
            id,
            state: 'settled',
            accountId: seat.playerId,
            amount: seat.amount,
            gameId: seat.gameId,
            paid: seat.payout,
          }
        : { id, state: 'cancelled', accountId, amount, gameId: null, paid: amount },
    );
  }
  const accounts = rowsOf(site, 'SELECT id, balance FROM accounts');
  const due = new Map(accounts.map(({ id }) => [id, FIRST_BALANCE]));
  for (const { playerId, amount, payout } of signed.values())
    due.set(playerId, due.get(playerId) - BigInt(amount) + BigInt(payout));
  assert.deepEqual(new Map(accounts.map(({ id, balance }) => [id, BigInt(balance)])), due);
  return bets;
}
