import { SOLO, capitalised, clock, wordsFor } from '../wording.js';

/** @param {string} mode */
export function modeTitle(mode) {
  // Alone, “Score” would be taken for the board.
  return mode === 'score' ? 'Score match' : capitalised(wordsFor(mode).title);
}

/** @param {import('./shapes.js').Kind} kind */
export function kindTitle({ generator, mode }) {
  return `${capitalised(generator)} · ${modeTitle(mode ?? SOLO)}`;
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString('en');
}

/**
 * To the millisecond, since that decides a place.
 * @param {number} spanMs
 */
export function stopwatch(spanMs) {
  return `${clock(spanMs)}.${String(spanMs % 1000).padStart(3, '0')}`;
}
