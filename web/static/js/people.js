// Players on a page: their names, their seats' badges, and lists of them.

import { playerAddress } from './api.js';
import { modeNamed } from './catalog.js';
import { make } from './dom.js';
import { paintIcons } from './draw/atlas.js';
import { colourOf } from './draw/seats.js';
import { ordinal } from './wording.js';

/** @import {Person, Proof, Rules, Standing} from './library.js' */

const LONGEST_WHOLE_ID = 14;
/** Letters, digits, punctuation and symbols, but for those that are drawn as nothing, such as the empty Braille cell. */
const VISIBLE =
  /(?![\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}\u{13441}\u{13442}])[\p{L}\p{N}\p{P}\p{S}]/u;

/** @type {Record<string, string>} */
const FATES = {
  escaped: 'Escaped',
  extracted: 'Safe exit',
  caught: 'Caught',
  timeout: 'Out of time',
  forfeit: 'Gave up',
  outlasted: 'Last one left',
  beaten: 'Beaten',
  void: 'Void',
};

/** @param {string} outcome */
export function fateOf(outcome) {
  return FATES[outcome] ?? outcome;
}

/**
 * A name that shows nothing counts as none. An id keeps both ends, since an operator's ids often share a prefix.
 * @param {Person} person
 */
export function plainNameOf({ playerId, name }) {
  if (name && VISIBLE.test(name)) return name;
  const isShort = playerId.length <= LONGEST_WHOLE_ID;
  return `Player ${isShort ? playerId : `${playerId.slice(0, 6)}…${playerId.slice(-4)}`}`;
}

/**
 * A box of its own, so that no name can reorder or push away the text around it.
 * @param {Person} person
 */
export function nameOf(person) {
  const text = plainNameOf(person);
  return make('bdi', { className: text === person.name ? 'name' : 'name unnamed', title: text }, text);
}

/** @param {Person} person */
export function linkTo(person) {
  return make('a', { className: 'person', href: playerAddress(person.playerId) }, nameOf(person));
}

/** @param {number} seat The server counts from 0, and people from 1. */
export function badgeOf(seat) {
  const badge = make(
    'span',
    { className: 'badge', role: 'img', ariaLabel: `Seat ${seat + 1}` },
    `${seat + 1}`,
  );
  badge.style.background = colourOf(seat);
  return badge;
}

/**
 * @param {HTMLElement} name
 * @param {boolean} isOwn
 */
export function whoIs(name, isOwn) {
  return make('span', { className: 'who' }, name, ...(isOwn ? [make('small', {}, 'you')] : []));
}

function crown() {
  const icon = make('canvas', { role: 'img', ariaLabel: 'With the treasure' });
  icon.dataset.sprite = 'treasure';
  return icon;
}

/**
 * @param {HTMLElement} list
 * @param {{seat: number, place?: number, name: HTMLElement, treasure: boolean, facts: (string | false)[], isOut?: boolean}[]} rows
 * @param {number} [ownSeat]
 */
function fillSeatList(list, rows, ownSeat) {
  const items = rows
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map(({ seat, place, name, treasure, facts, isOut }) => {
      const item = make(
        'li',
        {},
        make('span', { className: 'place' }, place ? ordinal(place) : ''),
        badgeOf(seat),
        whoIs(name, seat === ownSeat),
        ...(treasure ? [crown()] : []),
        make('span', { className: 'fate' }, facts.filter(Boolean).join(' · ')),
      );
      item.classList.toggle('own', seat === ownSeat);
      item.classList.toggle('out', isOut === true);
      return item;
    });
  list.replaceChildren(...items);
  paintIcons(list);
}

/**
 * @param {HTMLElement} list
 * @param {Standing[]} standings
 * @param {Rules} rules
 * @param {number} [ownSeat] A player's list has no links, which a stray click would follow.
 */
export function fillStandings(list, standings, { mode, maxDepth }, ownSeat) {
  const { isTeam, keepsScore } = modeNamed(mode);
  const rows = standings.map((standing) => {
    const { seat, place, depth, treasure, score, outcome } = standing;
    const whereabouts = maxDepth > 1 ? `Level ${depth}` : 'In play';
    return {
      seat,
      place: isTeam ? undefined : place,
      name: ownSeat === undefined ? linkTo(standing) : nameOf(standing),
      treasure,
      facts: [outcome ? fateOf(outcome) : whereabouts, keepsScore && `${score}`],
      isOut: outcome !== null,
    };
  });
  fillSeatList(list, rows, ownSeat);
}

/**
 * Hides the list for a solo game.
 * @param {HTMLElement} list
 * @param {Proof} proof
 * @param {Person[]} players
 * @param {number} [ownSeat]
 * @param {(person: Person) => HTMLElement} [tagOf]
 */
export function fillRanking(list, { offer, gameProof, result }, players, ownSeat, tagOf = linkTo) {
  const { mode } = offer.body.rules;
  const { isTeam, keepsScore } = modeNamed(mode);
  const { seats, missing = [] } = result.body;
  list.hidden = mode === undefined;
  const rows = players.map((player, seat) => {
    const { rank, outcome, treasure, score = 0 } = seats[seat];
    return {
      seat,
      place: outcome === 'void' || isTeam ? undefined : rank,
      name: tagOf(player),
      treasure,
      facts: gameProof
        ? [fateOf(outcome), (keepsScore || score > 0) && `score ${score}`]
        : [missing.includes(seat) && 'Seed not revealed'],
    };
  });
  fillSeatList(list, list.hidden ? [] : rows, ownSeat);
}
