// Tells the player what has happened, on the screen and through a screen reader.

import { closesExits, modeNamed } from '../catalog.js';
import { byId, make, setText } from '../dom.js';
import { TILE, isChaser, isMatch, isOpen, monstersNear } from '../library.js';
import { paysForTreasure, prizeOf, rises } from '../payouts.js';
import { badgeOf, nameOf } from '../people.js';
import { multiplier } from '../wording.js';

/** @import {Game, Rules, Standing, View} from '../library.js' */
/** @import {Point} from '../draw/scene.js' */

const NOTICE_MS = 4000;
const BANNER_MS = 1700;
const MOST_NOTICES = 3;
let bannerTimer = 0;

/** @param {(Node | string)[]} parts */
export function announce(...parts) {
  const notices = byId('notices');
  const line = make('p', {}, ...parts);
  if (notices.lastChild?.textContent === line.textContent) return;
  notices.append(line);
  if (notices.childElementCount > MOST_NOTICES) notices.firstChild?.remove();
  setTimeout(() => line.remove(), NOTICE_MS);
}

/**
 * A wall speaks for itself, but a ledge looks like floor.
 * @param {import('../library.js').KnownMap} map
 * @param {Point} from
 * @param {Point} step One that can't be taken.
 */
export function explainBump(map, from, step) {
  const to = { x: from.x + step.x, y: from.y + step.y };
  if (!isOpen(map.at(to))) return;
  const isUp = map.heightAt(to) > map.heightAt(from);
  announce(`${isUp ? 'That ledge is too high to climb' : 'That is too far to drop'}. Look for stairs.`);
}

export function clearNotices() {
  byId('notices').replaceChildren();
}

/** @param {Game} game */
export function announceTreasure({ rules, atRiskMs }) {
  const prize = `${multiplier(prizeOf(rules, true, atRiskMs))}${rises(rules) ? ' or more' : ''}`;
  const offer = paysForTreasure(rules) ? ` ${isMatch(rules) ? 'Win' : 'Escape'} for ${prize}.` : '';
  announce(`You have the treasure.${offer}`);
}

/**
 * @param {Rules} rules
 * @param {View} view
 */
export function showLevelBanner(rules, { depth, maxDepth }) {
  const isWorthTaking = paysForTreasure(rules) || modeNamed(rules.mode).keepsScore;
  const lastAim = isWorthTaking ? 'Find the treasure, then the way out' : 'Find the way out';
  showBanner(`Level ${depth} / ${maxDepth}`, depth === maxDepth ? lastAim : 'Find the stairs down');
}

/**
 * @param {string} title
 * @param {string} aim
 */
export function showBanner(title, aim) {
  const banner = byId('banner');
  banner.replaceChildren(make('div', {}, make('strong', {}, title), make('span', {}, aim)));
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(() => banner.replaceChildren(), BANNER_MS);
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function bearing(from, to) {
  /** @type {(steps: number, back: string, forth: string) => string[]} */
  const leg = (steps, back, forth) => (steps === 0 ? [] : [`${Math.abs(steps)} ${steps < 0 ? back : forth}`]);
  return [...leg(to.y - from.y, 'up', 'down'), ...leg(to.x - from.x, 'left', 'right')].join(', ');
}

/**
 * @param {View} view
 * @param {string} tile
 */
function placeOf({ view }, tile) {
  const down = view.rows.findIndex((row) => row.includes(tile));
  return down < 0 ? undefined : { x: view.x + view.rows[down].indexOf(tile), y: view.y + down };
}

/** @type {Record<string, string>} */
const HINTS = {
  'A mob': 'A cross marks its next step.',
  'A guard': 'It stays in its room.',
  'A rival': 'It is after the loot, not you.',
  'A safe exit': 'It ends the run at ×1, and you keep your loot.',
};
const TURN_WARNINGS = [100, 50, 20];

/**
 * @param {View} view
 * @param {View} before
 */
function announceChanges({ player, turnsLeft }, before) {
  const gain = (player.score ?? 0) - (before.player.score ?? 0);
  if (gain > 0) announce(`+${gain} loot.`);
  if (player.hidden && !spotted.has('bush')) {
    spotted.add('bush');
    announce('In a bush, guards see you only from two tiles away. Mobs still catch you.');
  }
  if (turnsLeft && TURN_WARNINGS.includes(turnsLeft)) announce(`${turnsLeft} turns left on this level.`);
}

/** @type {Set<string>} What has been pointed out on this level. */
const spotted = new Set();

/**
 * Says where the player is, for a screen reader, and returns what is in sight.
 * @param {Rules} rules
 * @param {View} view
 */
export function describeSurroundings(rules, view) {
  const { player, rivals = [] } = view;
  const exit = view.depth === view.maxDepth ? 'The way out' : 'Stairs down';
  const things = [
    { name: closesExits(rules) ? 'A closed exit' : exit, at: placeOf(view, TILE.exit) },
    { name: 'The treasure', at: placeOf(view, TILE.treasure) },
    { name: closesExits(rules) ? 'A closed exit' : 'A safe exit', at: placeOf(view, TILE.safeExit) },
    ...monstersNear(view).map((at) => ({ name: `A ${at.kind}`, at })),
  ];
  const inSight = things.flatMap(({ name, at }) =>
    at && bearing(player, at) ? [{ name, text: `${name}: ${bearing(player, at)}.` }] : [],
  );
  const lines = [
    `Turn ${view.turn}, at ${player.x}, ${player.y}.`,
    ...inSight.map(({ text }) => text),
    ...rivals.map((rival) => `Seat ${rival.seat + 1}: ${bearing(player, rival) || 'here'}.`),
  ];
  setText('surroundings', lines.join(' '));
  return inSight;
}

/**
 * @param {Rules} rules
 * @param {View} view
 * @param {View} [before]
 */
export function describe(rules, view, before) {
  if (view.depth !== before?.depth) {
    spotted.clear();
    clearNotices();
  }
  const chasers = monstersNear(view).filter(isChaser);
  if (chasers.length > monstersNear(before).filter(isChaser).length) {
    for (const { kind } of chasers) spotted.delete(`A ${kind}`);
  }
  for (const { name, text } of describeSurroundings(rules, view)) {
    if (!spotted.has(name)) announce(`${text} ${HINTS[name] ?? ''}`.trim());
    spotted.add(name);
  }
  if (before) announceChanges(view, before);
}

/** @type {Record<string, string>} */
const DEEDS = {
  escaped: 'got out',
  extracted: 'took a safe exit',
  caught: 'was caught',
  forfeit: 'gave up',
  timeout: 'ran out of time',
};

/**
 * What the other seats have done since the standings before.
 * @param {Standing[]} standings
 * @param {Standing[]} before
 * @param {number} [ownSeat]
 */
export function announceDeeds(standings, before, ownSeat) {
  for (const now of standings) {
    const then = before.at(now.seat);
    if (!then || now.seat === ownSeat) continue;
    const deed =
      (now.outcome !== then.outcome && DEEDS[now.outcome ?? '']) ||
      (now.treasure && !then.treasure && 'took the treasure') ||
      (now.depth > then.depth && `reached level ${now.depth}`);
    if (deed) announce(badgeOf(now.seat), ' ', nameOf(now), ` ${deed}.`);
  }
}
