// Reads facts off signed statements, and checks none of them.

/** @import {Person, Proof, Rules} from './shapes.js' */

/** @param {Rules} rules */
export function isMatch({ mode }) {
  return mode !== undefined;
}

/**
 * Only these: a record from the server's hand must never pass for the player's.
 * @param {Proof} proof
 * @returns {Proof}
 */
export function statementsOf({ format, version, offer, roster, gameProof, result }) {
  return { format, version, offer, roster, gameProof, result };
}

/**
 * The seats' players, whose names no proof holds.
 * @param {Proof} proof
 * @returns {Person[]}
 */
export function playersOf({ roster, gameProof }) {
  return (roster ?? gameProof)?.body.seats.map(({ playerId }) => ({ playerId })) ?? [];
}

/** @param {Proof} proof */
export function durationOf({ gameProof, result }) {
  return gameProof ? result.body.endedAt - gameProof.body.startedAt : 0;
}

/**
 * How long a block could have lost a finished game.
 * @param {Proof} proof
 */
export function timeAtRisk(proof) {
  return Math.max(0, durationOf(proof) - proof.offer.body.rules.graceMs - (proof.result.body.safeMs ?? 0));
}
