// Tabs share a store, and the seat passes between them. What a record holds of one connection is a stint.
// Neither a hello nor its answer need arrive in the order in which the server seated them, so the game's own
// progress settles that order.

/** @import {RecordEntry} from './shapes.js' */

/** @typedef {RecordEntry & {stint?: number}} StoredEntry The entries of one connection have the same `stint`. */
/** @typedef {{entries: StoredEntry[], spans: Map<string, {from: number, to: number}>}} Stint */

const STAGES = ['fairness_offer', 'roster', 'game_start', 'game_over'];

/**
 * Stints stay in the order in which they were first noted, unless one fits only before another. One that fits
 * nowhere stays too, for the verifier to judge.
 * @param {StoredEntry[]} entries As they were stored.
 */
export function inOrderOfSeating(entries) {
  /** @type {Stint[]} */
  const ordered = [];
  for (const stint of stintsIn(entries)) {
    const next = ordered.findIndex((other) => goesBack(other, stint) && !goesBack(stint, other));
    ordered.splice(next < 0 ? ordered.length : next, 0, stint);
  }
  return ordered.flatMap((stint) => stint.entries);
}

/** @param {StoredEntry[]} entries */
function stintsIn(entries) {
  /** @type {Map<number | undefined, Stint>} */
  const stints = new Map();
  for (const entry of entries) {
    /** @type {Stint} */
    const stint = stints.get(entry.stint) ?? { entries: [], spans: new Map() };
    stints.set(entry.stint, stint);
    stint.entries.push(entry);
    const progress = entry.received && progressIn(entry.received);
    if (!progress) continue;
    const { measure, value } = progress;
    stint.spans.set(measure, { from: stint.spans.get(measure)?.from ?? value, to: value });
  }
  return stints.values();
}

/**
 * Views and standings count apart, since the views stop when the player is out of a match.
 * @param {{type: string, turn?: number}} message
 */
function progressIn({ type, turn = 0 }) {
  if (type === 'game_update' || type === 'match_standings') return { measure: type, value: turn };
  return STAGES.includes(type) ? { measure: 'stage', value: STAGES.indexOf(type) } : undefined;
}

/**
 * @param {Stint} first
 * @param {Stint} second
 */
function goesBack(first, second) {
  return [...second.spans].some(([measure, { from }]) => from < (first.spans.get(measure)?.to ?? from));
}
