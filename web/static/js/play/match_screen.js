// What a match adds to the screen: the countdown, the standings, and a card for a seat that is out.

import { modeNamed } from '../catalog.js';
import { byId, setText } from '../dom.js';
import { hasPot, potOf } from '../payouts.js';
import { fateOf, fillStandings } from '../people.js';
import { multiplier } from '../wording.js';
import { announceDeeds, showBanner } from './announcements.js';
import { sound } from './sounds.js';

/** @import {Game} from '../library.js' */

/** Less than this is only the wait for the next tick of a match that runs. */
const SHORTEST_COUNTDOWN_MS = 200;
let countdownTimer = 0;

/** @param {Game} match */
function countDown(match) {
  const leftMs = match.startsInMs;
  sound(leftMs > 0 ? 'count' : 'go');
  byId('countdown').hidden = leftMs <= 0;
  if (leftMs <= 0) return showBanner('Go!', modeNamed(match.rules.mode).aim);
  setText('countdown-number', `${Math.ceil(leftMs / 1000)}`);
  countdownTimer = setTimeout(() => countDown(match), leftMs % 1000 || 1000);
}

/**
 * @param {Game} match
 * @param {import('../library.js').Standing[]} before None at the start, and after a return.
 */
export function showMatch(match, before) {
  const { standings, rules, seat } = match;
  const { outcome } = standings[seat];
  if (before.length === 0) {
    hideMatch();
    const { title, aim } = modeNamed(rules.mode);
    const pot = hasPot(rules) ? ` for a pot of ${multiplier(potOf(rules, standings.length))}` : '';
    setText('standings-title', title + pot);
    setText('countdown-aim', aim);
    if (!outcome && match.startsInMs >= SHORTEST_COUNTDOWN_MS) countDown(match);
  }
  byId('standings').hidden = false;
  fillStandings(byId('standings-list'), standings, rules, seat);
  announceDeeds(standings, before, seat);
  byId('sidelines').hidden = !outcome;
  setText('sidelines-title', outcome ? fateOf(outcome) : '');
}

export function hideMatch() {
  clearTimeout(countdownTimer);
  for (const id of ['countdown', 'standings', 'sidelines']) byId(id).hidden = true;
}
