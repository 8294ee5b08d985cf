// Tabs share a store, and take a game over from each other. What a record holds of one connection is a stint.
// Neither a hello nor its answer need arrive in the order in which the server seated the tabs. So where two
// connections overlapped, the game's own progress says which came first.

/** @import {RecordEntry} from './shapes.js' */

/**
 * The entries of one connection have the same `stint`. One with `isHello` only marks when that began.
 * @typedef {RecordEntry & {stint?: number, isHello?: boolean}} StoredEntry
 */

/**
 * @typedef {object} Row
 * @property {RecordEntry} entry
 * @property {number} place In the store.
 * @property {string} [measure] The one by which it shows how far the game has come.
 */

/**
 * @typedef {object} Stint
 * @property {Row[]} rows
 * @property {number} helloPlace -1 if the record began after its hello.
 * @property {number} seatedPlace Where it first heard how the game stood.
 * @property {Map<string, {from: number, to: number}>} spans How far the game came in it, by each measure.
 */

const STAGES = ['fairness_offer', 'roster', 'game_start', 'game_over'];

/**
 * Stints stay in the order in which they were first noted, unless one fits only before another that it overlapped.
 * A game that goes back in any other way is left for the verifier to judge.
 * @param {StoredEntry[]} entries As they were stored, up to the first ending.
 * @param {string} gameId
 * @returns {RecordEntry[]}
 */
export function inOrderOfSeating(entries, gameId) {
  /** @type {Stint[]} */
  const ordered = [];
  for (const stint of stintsIn(entries, gameId)) {
    const next = ordered.findIndex(
      (other) => stint.helloPlace < other.seatedPlace && goesBack(other, stint) && !goesBack(stint, other),
    );
    ordered.splice(next < 0 ? ordered.length : next, 0, stint);
  }
  const rows = ordered.flatMap((stint) => stint.rows);
  const ending = rows.findIndex(({ entry }) => entry.received?.type === 'game_over');
  if (ending >= 0) rows.push(...rows.splice(ending, 1));
  redate(rows, new Set(ordered.flatMap(openingIn)));
  return rows.map(({ entry }) => entry);
}

/**
 * @param {StoredEntry[]} entries
 * @param {string} gameId
 */
function stintsIn(entries, gameId) {
  /** @type {Map<number | undefined, Stint>} */
  const stints = new Map();
  /** @type {Map<number | undefined, number>} */
  const hellos = new Map();
  for (const [place, { stint: id, isHello, ...entry }] of entries.entries()) {
    if (isHello) {
      hellos.set(id, place);
      continue;
    }
    /** @type {Stint} */
    const stint = stints.get(id) ?? {
      rows: [],
      helloPlace: hellos.get(id) ?? -1,
      seatedPlace: Infinity,
      spans: new Map(),
    };
    stints.set(id, stint);
    const progress = progressIn(entry, gameId);
    stint.rows.push({ entry, place, measure: progress?.measure });
    if (!progress) continue;
    const { measure, value } = progress;
    stint.seatedPlace = Math.min(stint.seatedPlace, place);
    stint.spans.set(measure, { from: stint.spans.get(measure)?.from ?? value, to: value });
  }
  return stints.values();
}

/**
 * Views and standings count apart, since the views stop when the player is out of a match. They count only if they
 * name this game, since the verifier then holds the server to them.
 * @param {RecordEntry} entry
 * @param {string} gameId
 */
function progressIn({ received }, gameId) {
  const message = /** @type {{type?: string, turn?: number, gameId?: string}} */ (received ?? {});
  const { type = '', turn = 0 } = message;
  if (type === 'game_update' || type === 'match_standings')
    return message.gameId === gameId ? { measure: type, value: turn } : undefined;
  return STAGES.includes(type) ? { measure: 'stage', value: STAGES.indexOf(type) } : undefined;
}

/**
 * Whether `second` starts at an earlier point of the game than `first` reached.
 * @param {Stint} first
 * @param {Stint} second
 */
function goesBack(first, second) {
  return [...second.spans].some(([measure, { from }]) => from < (first.spans.get(measure)?.to ?? from));
}

/**
 * What a stint noted before it heard of the start, if it was given a roster in that time.
 * @param {Stint} stint
 */
function openingIn({ rows }) {
  const start = rows.findIndex(({ entry }) => entry.received?.type === 'game_start');
  const before = start < 0 ? rows : rows.slice(0, start);
  return before.some(({ entry }) => entry.received?.type === 'roster') ? before : [];
}

/**
 * The verifier takes time that goes back for a clock that was set, which excuses the server. So a change of order
 * must not look like that.
 * @param {Row[]} rows
 * @param {Set<Row>} opening
 */
function redate(rows, opening) {
  const noted = rows.map(({ entry }) => entry.at);
  // What a tab notes after the next one has taken over is dated when that happened. Once play has begun only a view
  // shows a takeover. The server can say the rest at no cost, and would so hide how long the player was active.
  /** @type {{opening?: Row, play?: Row}} */
  const takeovers = {};
  for (const row of [...rows].reverse()) {
    const { entry, place, measure } = row;
    const takeover = opening.has(row) ? takeovers.opening : takeovers.play;
    if (takeover && takeover.place < place) entry.at = Math.min(entry.at, takeover.entry.at);
    if (measure && place < (takeovers.opening?.place ?? Infinity)) takeovers.opening = row;
    if (measure && measure !== 'stage' && place < (takeovers.play?.place ?? Infinity)) takeovers.play = row;
  }
  let [latest] = rows;
  for (const [index, row] of rows.entries()) {
    const { entry } = row;
    const before = rows[index - 1]?.entry.at ?? -Infinity;
    // A welcome may have been stored before the other tab's last entries.
    if (row.place < latest.place || entry.at < noted[index]) entry.at = Math.max(entry.at, before);
    if (row.place > latest.place) latest = row;
    // Every tab notices that the machine has slept, but that time passed only once.
    if (entry.leap) entry.leap = Math.min(entry.leap, Math.max(0, entry.at - before));
  }
}
