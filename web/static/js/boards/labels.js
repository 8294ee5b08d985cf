import { clock, sentence } from '../wording.js';

/** Stands for the mode of a game that has none. */
export const SOLO = 'solo';

const MODE_TITLES = new Map([
  ['coop', 'Co-op'],
  ['score', 'Score match'],
]);

/** @param {string} word */
export function capitalised(word) {
  return sentence(word).slice(0, -1);
}

/** @param {string} mode */
export function modeTitle(mode) {
  return MODE_TITLES.get(mode) ?? capitalised(mode);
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

/** @param {number} timeMs */
export function moment(timeMs) {
  return new Date(timeMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
