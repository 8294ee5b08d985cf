// What a game pays, by the formula of docs/balance.md. Every multiplier is in thousandths.

/** @import {Rules} from './library.js' */

/** The multiplier that gives a stake back. */
export const STAKE = 1000;
export const RISE_STEP_MS = 100;
const BLOCK_TIMES_OF_RISE = 5;

/** @param {Rules} rules */
export function rises({ escapeRiseMilli = 0, treasureRiseMilli = 0 }) {
  return escapeRiseMilli + treasureRiseMilli > 0;
}

/** @param {Rules} rules */
export function longestRiseMs({ blockTimeMs }) {
  return BLOCK_TIMES_OF_RISE * blockTimeMs;
}

/**
 * The part of a time at risk that counts.
 * @param {Rules} rules
 * @param {number} atRiskMs
 */
export function exposureOf(rules, atRiskMs) {
  const keptMs = Math.min(Math.max(0, atRiskMs), longestRiseMs(rules));
  return keptMs - (keptMs % RISE_STEP_MS);
}

/**
 * What an escape would pay if the server didn't round it down to a thousandth.
 * @param {Rules} rules
 * @param {boolean} hasTreasure
 * @param {number} atRiskMs
 */
export function unroundedPrize(rules, hasTreasure, atRiskMs) {
  const [base, rise = 0] = hasTreasure
    ? [rules.treasureMultiplierMilli, rules.treasureRiseMilli]
    : [rules.escapeMultiplierMilli, rules.escapeRiseMilli];
  return base + (rise * exposureOf(rules, atRiskMs)) / rules.blockTimeMs;
}

/**
 * What an escape pays, unless there is a pot.
 * @param {Rules} rules
 * @param {boolean} hasTreasure
 */
export function prizeOf(rules, hasTreasure, atRiskMs = 0) {
  return Math.floor(unroundedPrize(rules, hasTreasure, atRiskMs));
}

/** @param {Rules} rules */
export function hasPot({ rakeMilli }) {
  return rakeMilli !== undefined;
}

/**
 * What rank 1 takes in a match for a pot.
 * @param {Rules} rules
 * @param {number} seats
 */
export function potOf({ rakeMilli = 0 }, seats) {
  return seats * (STAKE - rakeMilli);
}

/**
 * Whether the treasure changes what a win pays.
 * @param {Rules} rules
 */
export function paysForTreasure(rules) {
  const differsAfter = (/** @type {number} */ atRiskMs) =>
    prizeOf(rules, true, atRiskMs) !== prizeOf(rules, false, atRiskMs);
  return !hasPot(rules) && [0, Infinity].some(differsAfter);
}
