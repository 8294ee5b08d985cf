// All that the site says to the game server: tickets, cancels and the list of results.

import { SignJWT } from 'jose';
import { CURRENCY } from './ledger.js';
import { settings } from './settings.js';

/** @import {Account, Bet, Result} from './ledger.js' */

const PATIENCE_MS = 5000;
const SIGN_IN_SECONDS = 300;

/** @param {import('jose').JWTPayload} claims */
function sign(claims) {
  return new SignJWT({ ...claims, aud: settings.audience || undefined })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(settings.ticketSecret);
}

/**
 * Signs the player in, for free play.
 * @param {Account} account
 */
export function ticketFor({ id, name }) {
  return sign({ sub: id, playerName: name, exp: Date.now() / 1000 + SIGN_IN_SECONDS });
}

/**
 * It is made from the stored bet, so no ticket needs keeping. Its `iat` must never be renewed: that is how a
 * restored server knows the bets that it may have forgotten.
 * @param {Bet} bet
 */
export function ticketOf({ id, accountId, amount, mode, generator, issuedAt, expiresAt }) {
  const bet = { id, amount, currency: CURRENCY, mode: mode ?? undefined, generator: generator ?? undefined };
  return sign({ sub: accountId, iat: issuedAt / 1000, exp: expiresAt / 1000, bet });
}

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
async function ask(path, request) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(settings.gameUrl + path, { ...request, signal });
  const body = await response.text();
  if (!response.ok) throw new Error(`The game server answered ${path} with status ${response.status}.`);
  return JSON.parse(body);
}

/**
 * Spends the bet if no game has.
 * @param {Bet} bet
 * @returns {Promise<{state: 'cancelled' | 'unknown' | 'live' | 'settled'}>}
 */
export async function cancel(bet) {
  const headers = { Authorization: `Bearer ${settings.adminToken}` };
  return ask('/admin/bets/cancel', { method: 'POST', headers, body: await ticketOf(bet) });
}

/**
 * @param {string} [cursor]
 * @returns {Promise<{results: Result[], next: string, more: boolean}>}
 */
export function resultsAfter(cursor) {
  return ask(`/api/results?dropped=1&limit=1000${cursor ? `&after=${cursor}` : ''}`);
}
