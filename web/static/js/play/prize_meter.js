// The multiplier, and what the treasure adds to it. It is no live region, since it changes ten times a second.

import { byId, prefersStillness, setText } from '../dom.js';
import { isMatch } from '../library.js';
import {
  STAKE,
  hasPot,
  longestRiseMs,
  paysForTreasure,
  potOf,
  prizeOf,
  rises,
  unroundedPrize,
} from '../payouts.js';
import { clock } from '../wording.js';

/** @import {Game, Rules} from '../library.js' */
/** @typedef {{state: 'still' | 'safe' | 'rising' | 'top' | 'settled' | 'lost', name: string, milli: number}} Reading */

/** The figure beats whenever it gains a hundredth, but no faster than a heart. */
const BEAT_MILLI = 10;
const BEAT_MS = 600;
const HEAT_STEPS = 50;
let lastMilli = Infinity;
/** @type {Animation | undefined} */
let beat;

/**
 * @param {Rules} rules
 * @param {Game} [game]
 * @returns {Reading}
 */
export function readingOf(rules, game) {
  if (game && hasPot(rules))
    return { state: 'still', name: 'Pot', milli: potOf(rules, game.gameProof.body.seats.length) };
  const settled = game?.paidMilli ?? game?.exit?.multiplierMilli;
  if (settled !== undefined) {
    const name = game?.paidMilli === undefined ? 'If it stands' : 'Paid';
    return { state: settled < STAKE ? 'lost' : 'settled', name, milli: settled };
  }
  const milli = prizeOf(rules, game?.view?.player.hasTreasure ?? false, game?.atRiskMs);
  const name = isMatch(rules) ? 'A win pays' : 'Escape pays';
  if (!game || !rises(rules) || game.risk.isHeld) return { state: 'still', name, milli };
  if (game.atRiskMs >= longestRiseMs(rules)) return { state: 'top', name: 'Top prize', milli };
  const { safeForMs } = game.risk;
  if (safeForMs > 0) return { state: 'safe', name: `Rises in ${clock(safeForMs + 999)}`, milli };
  return { state: 'rising', name, milli };
}

/**
 * A figure that moves keeps its width.
 * @param {Rules} rules
 * @param {number} milli
 */
function digitsOf(rules, milli) {
  return rises(rules) ? (milli / STAKE).toFixed(3) : `${milli / STAKE}`;
}

/** @param {number} milli */
function beatOnGain(milli) {
  const hasGained = Math.floor(milli / BEAT_MILLI) > Math.floor(lastMilli / BEAT_MILLI);
  lastMilli = milli;
  if (!hasGained || prefersStillness() || beat?.playState === 'running') return;
  beat = byId('stake-figure').animate(
    [{ scale: 1 }, { scale: 1.1, filter: 'brightness(1.35)', offset: 0.2 }, { scale: 1 }],
    BEAT_MS,
  );
}

/**
 * @param {Rules} rules
 * @param {Game} [game] Without one, it shows what a game would start with.
 */
export function showPrize(rules, game) {
  const { state, name, milli } = readingOf(rules, game);
  const atRiskMs = game?.atRiskMs ?? 0;
  const meter = byId('meter');
  meter.dataset.state = state;
  const heat = rises(rules) ? Math.min(1, atRiskMs / rules.blockTimeMs) : 0;
  meter.style.setProperty('--heat', `${Math.round(heat * HEAT_STEPS) / HEAT_STEPS}`);
  setText('stake-name', name);
  setText('stake', `×${digitsOf(rules, milli)}`);
  // A thousandth takes about a second to gain, so one more digit shows the climb between.
  const unrounded = unroundedPrize(rules, game?.view?.player.hasTreasure ?? false, atRiskMs);
  setText('stake-tail', state === 'rising' ? `${Math.floor((unrounded % 1) * 10)}` : '');
  beatOnGain(milli);

  const bonus = prizeOf(rules, true, atRiskMs) - prizeOf(rules, false, atRiskMs);
  byId('treasure-bonus').hidden = !paysForTreasure(rules) || state === 'settled' || state === 'lost';
  setText('treasure-bonus', `${bonus < 0 ? '−' : '+'}${digitsOf(rules, Math.abs(bonus))}`);
}
