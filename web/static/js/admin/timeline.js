// A game's connects, drops and outages: as a bar for each seat and one for the server, and as a list.

import { byId, make } from '../dom.js';
import { badgeOf } from '../people.js';
import { clockInTenths } from '../wording.js';
import { utc } from './parts.js';

/** @import {GameFile, Incident} from './shapes.js' */
/** @typedef {{from: number, until: number}} Span */

const MOST_CONNECTS_AND_DROPS = 200;

/** @type {Record<string, string>} */
const OUTAGES = {
  server_down: 'The server was down or stalled',
  store_unavailable: 'The server couldn’t store moves',
};

/**
 * Every seat is connected at the start.
 * @param {Incident[]} incidents Of one seat, in order.
 * @param {number} end
 */
function absencesIn(incidents, end) {
  return incidents.flatMap(({ kind, at }, index) =>
    kind === 'drop' ? [{ from: at, until: incidents[index + 1]?.at ?? end }] : [],
  );
}

/**
 * @param {Node | string} label
 * @param {Span[]} gaps
 * @param {Span} whole
 */
function laneOf(label, gaps, whole) {
  /** @type {(time: number) => number} */
  const percentAt = (time) =>
    100 * Math.min(1, Math.max(0, (time - whole.from) / (whole.until - whole.from || 1)));
  const marks = gaps.map(({ from, until }) => {
    const mark = make('span', { className: 'gap' });
    mark.style.left = `${percentAt(from)}%`;
    mark.style.width = `${percentAt(until) - percentAt(from)}%`;
    return mark;
  });
  return [make('span', {}, label), make('div', { className: 'lane' }, ...marks)];
}

/** @param {Incident} incident */
function wordsFor({ kind, at, seat, until = at }) {
  if (seat === undefined) return [`${OUTAGES[kind] ?? kind} for ${((until - at) / 1000).toFixed(1)} s`];
  return [badgeOf(seat), kind === 'drop' ? ' dropped' : ' connected'];
}

/** @param {GameFile} game */
export function showTimeline({ startedAt = 0, endedAt, seats = [], incidents }) {
  const sorted = [...incidents].sort((one, other) => one.at - other.at);
  const whole = { from: startedAt, until: endedAt ?? Math.max(Date.now(), sorted.at(-1)?.at ?? 0) };
  /** @type {(seat?: number) => Incident[]} */
  const incidentsOf = (seat) => sorted.filter((incident) => incident.seat === seat);
  const outages = incidentsOf(undefined).map(({ at, until = at }) => ({ from: at, until }));
  byId('lanes').replaceChildren(
    ...seats.flatMap((_, seat) => laneOf(badgeOf(seat), absencesIn(incidentsOf(seat), whole.until), whole)),
    // A live game's outages aren't stored yet, and a clear bar would say that it had none.
    ...(endedAt === undefined ? [] : laneOf('Server', outages, whole)),
  );

  const lines = [
    { at: startedAt, isBad: false, words: ['The game began, with every seat connected'] },
    ...sorted.map((incident) => ({
      at: incident.at,
      isBad: incident.kind !== 'connect',
      words: wordsFor(incident),
    })),
    ...(endedAt === undefined ? [] : [{ at: endedAt, isBad: false, words: ['The game ended'] }]),
  ].sort((one, other) => one.at - other.at);
  byId('incidents').replaceChildren(
    ...lines.map(({ at, isBad, words }) =>
      make(
        'li',
        {},
        make(
          'span',
          { className: 'offset' },
          `${at < startedAt ? '−' : ''}${clockInTenths(Math.abs(at - startedAt))}`,
        ),
        make('span', { className: isBad ? 'loss' : '' }, ...words),
        make('span', { className: 'aside' }, utc(at).split(' ')[1]),
      ),
    ),
  );
  byId('outages-later').hidden = endedAt !== undefined;
  byId('timeline-full').hidden = sorted.length - outages.length < MOST_CONNECTS_AND_DROPS;
}
