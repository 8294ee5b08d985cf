/** @import {Bet, Statement} from './shapes.js' */

/**
 * @typedef {Bet & {mode?: string, generator?: string, playerId: string, ticket: string}} HeldBet Without `mode`, it
 *   is for a solo game.
 */

/**
 * What a ticket says, unchecked. Nothing if it is none.
 * @param {string} ticket
 * @returns {{sub?: string, playerName?: string, bet?: Omit<HeldBet, 'playerId' | 'ticket'>} | undefined}
 */
export function claimsIn(ticket) {
  try {
    const bytes = atob(ticket.split('.')[1].replaceAll('-', '+').replaceAll('_', '/'));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0))));
  } catch {
    return undefined;
  }
}

/**
 * @param {string} ticket
 * @returns {HeldBet | undefined}
 */
export function betIn(ticket) {
  const { sub = '', bet } = claimsIn(ticket) ?? {};
  if (!bet) return undefined;
  const { id, amount, currency, mode, generator } = bet;
  return {
    id,
    amount,
    currency,
    mode: mode ?? undefined,
    generator: generator ?? undefined,
    playerId: sub,
    ticket,
  };
}

/**
 * @param {Bet | null | undefined} one
 * @param {Bet | null | undefined} other
 */
export function isSameBet(one, other) {
  return one?.id === other?.id && one?.amount === other?.amount && one?.currency === other?.currency;
}

/**
 * What a multiplier pays on a bet, in its smallest unit.
 * @param {Bet} bet
 * @param {number} multiplierMilli
 */
export function payoutOf({ amount }, multiplierMilli) {
  return `${(BigInt(amount) * BigInt(multiplierMilli)) / 1000n}`;
}

/** The bet that the next game is played for, until a game has spent it or the server has refused it for good. */
export class NextBet {
  /** @type {HeldBet | undefined} */
  held;
  #onChange;

  /** @param {(bet: HeldBet | undefined) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {HeldBet} [bet] */
  hold(bet) {
    if (this.held === bet) return;
    this.held = bet;
    this.#onChange(bet);
  }

  /** @param {{id: string}} [bet] It may have been replaced meanwhile. */
  drop(bet) {
    if (this.held?.id === bet?.id) this.hold();
  }

  /** @param {Statement<{seats: {bet?: Bet}[]}>} [statement] A roster or a gameProof. */
  dropIfIn(statement) {
    for (const { bet } of statement?.body.seats ?? []) this.drop(bet);
  }
}
