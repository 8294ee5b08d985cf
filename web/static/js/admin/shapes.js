// What the console's API sends. docs/console.md describes it.

/** @typedef {{at: number, action: string, subject: string, note: string, address: string}} Action */
/** @typedef {{playerId: string, note: string}} Ban */
/** @typedef {{paused: boolean, online: {count: number, players: string[]}, bans: Ban[], actions: Action[]}} Status */
/** @typedef {{day: string, currency: string, bets: number, stakes: string, payouts: string}} DayTotal */
/** @typedef {{kind: string, at: number, seat?: number, until?: number}} Incident An outage has no seat. */
/** @typedef {{playerId: string, name: string | null, banned: boolean, bets: Bet[]}} PlayerFile */

/**
 * @typedef {object} Bet
 * @property {string} id
 * @property {string} amount
 * @property {string} currency
 * @property {string} playerId
 * @property {number} spentAt
 * @property {'live' | 'settled' | 'cancelled'} state
 * @property {string} [gameId]
 * @property {string} [payout]
 */

/**
 * @typedef {object} GameFile
 * @property {string} gameId
 * @property {'live' | 'finished' | 'dropped'} state
 * @property {number} [startedAt]
 * @property {number} [endedAt]
 * @property {string} [outcome]
 * @property {{playerId: string}[]} [seats]
 * @property {Bet[]} bets
 * @property {Incident[]} incidents
 */

export {};
