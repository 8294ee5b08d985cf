// The rules' payouts, in a player's words.

import { STAKE, paysForTreasure, prizeOf, rises } from './payouts.js';
import { clock, multiplier } from './wording.js';

/** @import {Rules} from './library.js' */

/** @param {number} milli */
export function shareOfStake(milli) {
  return `${milli / 10}%`;
}

/**
 * Such as “×2, or ×3 with the treasure”.
 * @param {Rules} rules
 */
export function prizesAfter(rules, atRiskMs = 0) {
  const [escape, treasure] = [false, true].map((has) => multiplier(prizeOf(rules, has, atRiskMs)));
  return paysForTreasure(rules) && treasure !== escape
    ? `${escape}, or ${treasure} with the treasure`
    : escape;
}

/**
 * What follows “a catch”.
 * @param {Rules} rules
 */
export function costOfCatch({ caughtMultiplierMilli: kept = 0 }) {
  if (kept > STAKE) return `pays ${multiplier(kept)}`;
  if (kept === STAKE) return 'costs nothing';
  return kept > 0 ? `costs ${shareOfStake(STAKE - kept)} of the stake` : 'costs the whole stake';
}

/** @param {Rules} rules */
function blockOf({ blockSource, chain, blockTimeMs }) {
  const block =
    blockSource === 'simulated' ? `a simulated ${chain} block` : `the ${chain} chain’s next block`;
  return blockSource === 'none'
    ? undefined
    : `${block}, which lands at random about every ${clock(blockTimeMs)}`;
}

/** @param {Rules} rules */
function soloDeal(rules) {
  const block = blockOf(rules);
  const base = prizeOf(rules, false);
  const fixed = base === STAKE ? 'you keep your stake' : `your stake is multiplied by ${base / STAKE}`;
  const gain = rises(rules) ? 'your stake is multiplied, more the longer you stay' : fixed;
  if (!block) return `There is no block to race: get out and ${gain}, while a catch ${costOfCatch(rules)}.`;
  const loss = rules.caughtMultiplierMilli
    ? `the block takes all, and a catch ${costOfCatch(rules)}`
    : 'the block or a catch takes all';
  return `Get out before ${block}, and ${gain}; ${loss}.`;
}

/**
 * In one sentence: what the block is, what is multiplied, and what a catch costs.
 * @param {Rules} rules Of a solo game. A match races the same block.
 * @param {import('./catalog.js').Mode} [mode] Of a match.
 */
export function dealOf(rules, mode) {
  if (!mode) return soloDeal(rules);
  const block = blockOf(rules);
  if (mode.isTeam)
    return `If all get out${block ? ` before ${block}` : ''}, each keeps their stake; one catch loses every stake.`;
  const end = block ? `, and ${block}, gives it to whoever leads` : '';
  return `The winner takes the pot, which is all the stakes less the house’s share; a catch puts you out${end}.`;
}
