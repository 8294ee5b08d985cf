// ORDEAL_BOTS and ORDEAL_BETS set the size, and ORDEAL_KILL_MS the mean time between kills. ORDEAL_SEED repeats
// each bot's and the killer's choices, though not the timing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { audit, checkBooks, proofsOf, rowsOf, signedBetsIn } from './books.js';
import { Gambler, TRUSTING, randomFrom } from './gambler.js';
import { startPostgres } from './postgres.js';
import { Stage, eventually } from './programs.js';
import { Visitor } from './visitor.js';

const BOTS = Number(process.env.ORDEAL_BOTS ?? 30);
const BETS = Number(process.env.ORDEAL_BETS ?? 150);
const KILL_MS = Number(process.env.ORDEAL_KILL_MS ?? 1500);
const SEED = Number(process.env.ORDEAL_SEED ?? 1);
const HURRIED = {
  BLOCK_TIME_MS: '1500',
  GAME_START_GRACE_MS: '100',
  REVEAL_MS: '4000',
  MATCH_SEATS: '2',
  MATCH_TICK_MS: '40',
  MATCH_COUNTDOWN_MS: '0',
};

/** In rounds, so that each has its turn. */
async function keepKilling(programs, isOver) {
  const random = randomFrom(SEED);
  for (let due = []; !isOver();) {
    if (due.length === 0) due = [...programs];
    await sleep(KILL_MS * (0.5 + random()));
    const [victim] = due.splice(Math.floor(random() * due.length), 1);
    await victim.kill();
    // Now and then for longer than a node's lease.
    await sleep(random() < 0.2 ? 2500 : 300 * random());
    await victim.start();
  }
}

function countBy(items, keyOf) {
  const counts = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}

async function ordeal(t, stage, nodes) {
  const began = Date.now();
  const site = await stage.startSite(nodes[0], { BET_SECONDS: `${4 + Math.floor(BOTS / 20)}` });
  const programs = [site, ...nodes];
  const gamblers = [];
  t.after(() => gamblers.forEach((gambler) => gambler.leave()));
  for (let number = 1; number <= BOTS; number++) {
    const visitor = await Visitor.signUp(site, `Bot ${number}`);
    const verifier = number % 20 === 1 ? undefined : TRUSTING;
    gamblers.push(new Gambler(visitor, nodes, SEED * 100_000 + number, verifier));
  }

  let rounds = 0;
  let hasFailed = false;
  const isOver = () => hasFailed || (rounds >= BETS && programs.every(({ kills }) => kills > 0));
  const gamble = async (gambler) => {
    while (!isOver()) {
      rounds++;
      await gambler.playRound();
    }
    gambler.leave();
  };
  const parts = [keepKilling(programs, isOver), ...gamblers.map(gamble)];
  for (const part of parts) part.catch(() => (hasFailed = true));
  await Promise.allSettled(parts);
  await Promise.all(parts);
  const playedMs = Date.now() - began;

  await eventually(
    'no bet is open',
    () => rowsOf(site, "SELECT 1 FROM bets WHERE state = 'open'").length === 0,
  );
  const [{ games }] = rowsOf(site, 'SELECT COUNT(DISTINCT gameId) AS games FROM bets');
  let proofs;
  await eventually(
    'the log has every game',
    async () => (proofs = await proofsOf(nodes.at(-1))).length >= games,
  );
  const signed = signedBetsIn(proofs);
  const bets = checkBooks(site, signed);
  const tickets = gamblers.flatMap((gambler) => gambler.bets);
  for (const { id, amount, gameIds } of tickets) {
    assert.equal(bets.get(id)?.amount, amount);
    for (const gameId of gameIds) assert.equal(gameId, bets.get(id).gameId);
  }
  const report = await audit(nodes[0], stage.folder);
  assert.deepEqual(report.findings, []);
  assert.ok(report.valid);
  assert.deepEqual([report.figures.games, report.figures.unfinished], [games, 0]);

  const seats = [...signed.values()];
  const fates = countBy(tickets, ({ id, way }) => `${way} ${bets.get(id).state}`);
  const sumOf = (field) => seats.reduce((sum, seat) => sum + BigInt(seat[field]), 0n);
  const inMatches = seats.filter(({ isMatch }) => isMatch).length;
  t.diagnostic(
    `seed ${SEED}: ${BOTS} bots, ${bets.size} bets, ${tickets.length} tickets, ${playedMs} ms of play`,
  );
  t.diagnostic(
    `${signed.size} settled in ${games} games, ${inMatches} of them in matches, ${bets.size - signed.size} refunded`,
  );
  t.diagnostic(
    `staked ${sumOf('amount')}, paid ${sumOf('payout')}; kills of the site and each server: ${programs.map(({ kills }) => kills)}`,
  );
  const walkouts = countBy(
    gamblers.flatMap((gambler) => gambler.walkouts),
    String,
  );
  t.diagnostic(JSON.stringify({ fates, walkouts, outcomes: countBy(seats, ({ outcome }) => outcome) }));
  for (const fate of [
    'solo settled',
    'match settled',
    'twice settled',
    'raced settled',
    'raced cancelled',
    'unused cancelled',
  ])
    assert.ok(fates[fate] > 0, `No bet was: ${fate}.`);
  // A void pays the stake, and so can't be told from a refund.
  assert.ok(seats.filter(({ amount, payout }) => payout !== amount).length > seats.length / 4);
  assert.deepEqual(
    gamblers.flatMap(({ alarms }) => alarms),
    [],
  );
  assert.doesNotMatch(site.output, /never took|^\s+at /m);
}

test('on SQLite, each bet ends once through kills, doubled tickets and racing cancels', async (t) => {
  const stage = new Stage(t);
  await ordeal(t, stage, [await stage.startServer(HURRIED)]);
});

test('in a cluster, each bet ends once through kills, doubled tickets and racing cancels', async (t) => {
  const stage = new Stage(t);
  const settings = { ...HURRIED, DATABASE_URL: await startPostgres(stage), IO_THREADS: '1' };
  await ordeal(t, stage, [await stage.startServer(settings), await stage.startServer(settings)]);
});
