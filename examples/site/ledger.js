// Accounts and bets. Money moves only here, and each move is one transaction.

import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { settings } from './settings.js';

/** @typedef {{id: string, name: string, balance: string}} Account */
/**
 * @typedef {object} Bet
 * @property {string} id
 * @property {string} accountId
 * @property {string} amount
 * @property {string | null} mode
 * @property {string | null} generator
 * @property {number} issuedAt
 * @property {number} expiresAt
 * @property {'open' | 'settled' | 'cancelled' | 'dropped' | 'unknown'} state The last three are refunds.
 * @property {string | null} gameId
 * @property {string | null} paid
 */
/** @typedef {{playerId: string, bet?: {id: string, amount: string, currency: string}, payout?: string}} Seat */
/** @typedef {{gameId: string, dropped?: boolean, seats: Seat[]}} Result */

export const CURRENCY = 'coins';
const FIRST_BALANCE = '10000';

mkdirSync(dirname(settings.database), { recursive: true, mode: 0o700 });
const database = new Database(settings.database, { timeout: 5000 });
// Amounts are text, and BigInt in sums, since they can outgrow both a double and SQLite's integers.
database.exec(`
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS accounts (
    id TEXT PRIMARY KEY, sessionHash TEXT NOT NULL UNIQUE, name TEXT NOT NULL, balance TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS bets (
    id TEXT PRIMARY KEY, accountId TEXT NOT NULL, amount TEXT NOT NULL, mode TEXT, generator TEXT,
    issuedAt INTEGER NOT NULL, expiresAt INTEGER NOT NULL, askAt INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'open', gameId TEXT, paid TEXT);
  CREATE INDEX IF NOT EXISTS bets_of_account ON bets (accountId, issuedAt);
  CREATE INDEX IF NOT EXISTS open_bets ON bets (askAt) WHERE state = 'open';
  CREATE TABLE IF NOT EXISTS feed (id INTEGER PRIMARY KEY, cursor TEXT NOT NULL);`);

/** @type {Map<string, ReturnType<typeof database.prepare>>} */
const statements = new Map();

/** @param {string} sql */
function prepared(sql) {
  return statements.get(sql) ?? /** @type {any} */ (statements.set(sql, database.prepare(sql)).get(sql));
}

/** @type {(sql: string, ...values: unknown[]) => any[]} */
const select = (sql, ...values) => prepared(sql).all(values);
/** @type {(sql: string, ...values: unknown[]) => void} */
const run = (sql, ...values) => prepared(sql).run(values);
/** @type {<Answer>(work: () => Answer) => Answer} */
const atomically = (work) => database.transaction(work).immediate();
/** @type {(session: string) => string} */
const hashOf = (session) => createHash('sha256').update(session).digest('hex');

/**
 * @param {string} accountId
 * @param {bigint} change
 * @returns {boolean} False, with nothing changed, if the balance doesn't cover it.
 */
function addToBalance(accountId, change) {
  const balance = BigInt(select('SELECT balance FROM accounts WHERE id = ?', accountId)[0].balance) + change;
  if (balance >= 0n) run('UPDATE accounts SET balance = ? WHERE id = ?', `${balance}`, accountId);
  return balance >= 0n;
}

/**
 * The first ending wins, so hearing of a bet again pays nothing.
 * @param {string} id
 * @param {Bet['state']} state
 * @param {string | null} gameId
 * @param {string} [payout] Without one, the stake goes back.
 */
function close(id, state, gameId, payout) {
  const [bet] = select("SELECT * FROM bets WHERE id = ? AND state = 'open'", id);
  if (!bet) return;
  const paid = payout ?? bet.amount;
  run('UPDATE bets SET state = ?, gameId = ?, paid = ? WHERE id = ?', state, gameId, paid, id);
  addToBalance(bet.accountId, BigInt(paid));
}

/**
 * @param {string} name
 * @returns {string} The secret of its session.
 */
export function openAccount(name) {
  const session = randomUUID();
  run('INSERT INTO accounts VALUES (?, ?, ?, ?)', randomUUID(), hashOf(session), name, FIRST_BALANCE);
  return session;
}

/** @type {(session: string) => Account | undefined} */
export const accountOf = (session) =>
  select('SELECT id, name, balance FROM accounts WHERE sessionHash = ?', hashOf(session))[0];

/** @type {(accountId: string) => Bet[]} */
export const latestBetsOf = (accountId) =>
  select('SELECT * FROM bets WHERE accountId = ? ORDER BY issuedAt DESC LIMIT 10', accountId);

/** @type {(accountId: string) => Bet[]} */
export const openBetsOf = (accountId) =>
  select("SELECT * FROM bets WHERE accountId = ? AND state = 'open'", accountId);

/** @type {() => Bet[]} Open bets whose tickets have expired, and that haven't been asked about lately. */
export const overdueBets = () =>
  select("SELECT * FROM bets WHERE state = 'open' AND askAt <= ? ORDER BY askAt LIMIT 100", Date.now());

/** @type {(bet: Bet, at: number) => void} */
export const askAgainAt = ({ id }, at) => run('UPDATE bets SET askAt = ? WHERE id = ?', at, id);

/** @type {() => string | undefined} */
export const cursor = () => select('SELECT cursor FROM feed')[0]?.cursor;

/**
 * @param {Pick<Bet, 'accountId' | 'amount' | 'mode' | 'generator'>} terms
 * @returns {Bet | undefined} Nothing if the balance doesn't cover it.
 */
export function debit({ accountId, amount, mode, generator }) {
  return atomically(() => {
    if (!addToBalance(accountId, -BigInt(amount))) return undefined;
    const [id, now] = [randomUUID(), Date.now()];
    const expiresAt = now + settings.betSeconds * 1000;
    const row = [id, accountId, amount, mode, generator, now, expiresAt, expiresAt];
    run("INSERT INTO bets VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'open', NULL, NULL)", ...row);
    return select('SELECT * FROM bets WHERE id = ?', id)[0];
  });
}

/**
 * @param {Bet} bet
 * @param {'cancelled' | 'unknown'} state What the game server has answered.
 */
export function refund({ id }, state) {
  atomically(() => close(id, state, null));
}

/**
 * The cursor is stored with the payouts, so a crash neither skips a result nor repeats one.
 * @param {{results: Result[], next: string}} page
 */
export function settle({ results, next }) {
  atomically(() => {
    for (const { gameId, dropped, seats } of results) {
      for (const { playerId, bet, payout } of seats) {
        if (!bet) continue;
        const [own] = select('SELECT * FROM bets WHERE id = ?', bet.id);
        if (own?.accountId === playerId && own.amount === bet.amount && bet.currency === CURRENCY)
          close(bet.id, dropped ? 'dropped' : 'settled', gameId, payout);
        else console.error(`Game ${gameId} has a bet that this site never took. It isn't paid.`);
      }
    }
    run('INSERT OR REPLACE INTO feed VALUES (1, ?)', next);
  });
}
