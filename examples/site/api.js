// What the page may ask. An account here is only a name and a cookie: put your own sign-in in its place.

import { ticketFor, ticketOf } from './game_server.js';
import * as ledger from './ledger.js';
import { settings } from './settings.js';
import { refundIfUnused } from './settling.js';

/** @typedef {{session: string, body: Record<string, unknown>, signIn: (session: string) => void}} Call */

const NAME = /^[^\p{C}\p{Zl}\p{Zp}]{1,24}$/u;
const AMOUNT = /^[1-9]\d{0,29}$/;
const WORD = /^[\w-]{1,64}$/;

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message For the player.
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {unknown} value
 * @param {RegExp} form
 * @param {string} complaint
 */
function checked(value, form, complaint) {
  if (typeof value !== 'string' || !form.test(value)) throw new Refusal(400, complaint);
  return value;
}

/** @param {string} session */
function accountOf(session) {
  const account = ledger.accountOf(session);
  if (!account) throw new Refusal(401, 'Sign in first.');
  return account;
}

/** @param {ledger.Account} account */
async function refundUnused({ id }) {
  await Promise.all(ledger.openBetsOf(id).map(refundIfUnused)).catch(() => {
    throw new Refusal(503, 'The game server can’t be reached. Try again in a moment.');
  });
}

/** @type {Record<string, (call: Call) => object | Promise<object>>} */
export const routes = {
  'POST /api/account'({ body, signIn }) {
    signIn(ledger.openAccount(checked(body.name, NAME, 'A name has 1 to 24 characters.')));
    return {};
  },

  'GET /api/account'({ session }) {
    const account = ledger.accountOf(session);
    return account ? { account, currency: ledger.CURRENCY, bets: ledger.latestBetsOf(account.id) } : {};
  },

  async 'POST /api/ticket'({ session }) {
    return { gameUrl: settings.gameUrl, ticket: await ticketFor(accountOf(session)) };
  },

  async 'POST /api/bet'({ session, body: { amount, mode = null, generator = null } }) {
    const account = accountOf(session);
    const terms = {
      accountId: account.id,
      amount: checked(amount, AMOUNT, 'A stake is a whole number, from 1.'),
      mode: mode === null ? null : checked(mode, WORD, 'There is no such mode.'),
      generator: generator === null ? null : checked(generator, WORD, 'There is no such dungeon.'),
    };
    // The game holds one bet at a time, so the new one replaces any that is still unused.
    await refundUnused(account);
    // The stake is taken before a ticket exists. If the ticket is then lost, the bet expires and is refunded.
    const bet = ledger.debit(terms);
    if (!bet) throw new Refusal(402, 'That is more than your balance.');
    return { id: bet.id, ticket: await ticketOf(bet) };
  },

  async 'POST /api/cancel'({ session }) {
    await refundUnused(accountOf(session));
    return {};
  },
};
