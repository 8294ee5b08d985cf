// Tells the player what has happened, on the screen and through a screen reader.

import { byId, make, setText } from '../dom.js';
import { TILE, isChaser, isOpen } from '../protocol.js';

/** @import {View} from '../protocol.js' */
/** @import {Point} from '../draw/scene.js' */

const NOTICE_MS = 4000;
const BANNER_MS = 1700;
const MOST_NOTICES = 3;
let bannerTimer = 0;

/** @param {string} text */
export function announce(text) {
  const notices = byId('notices');
  if (notices.lastChild?.textContent === text) return;
  const line = make('p', {}, text);
  notices.append(line);
  if (notices.childElementCount > MOST_NOTICES) notices.firstChild?.remove();
  setTimeout(() => line.remove(), NOTICE_MS);
}

/**
 * A wall speaks for itself, but a ledge looks like floor.
 * @param {import('./game.js').Game | undefined} game
 * @param {Point} step One that can't be taken.
 */
export function explainBump(game, step) {
  if (!game) return;
  const { map, view } = game;
  const to = { x: view.player.x + step.x, y: view.player.y + step.y };
  if (!isOpen(map.at(to))) return;
  const isUp = map.heightAt(to) > map.heightAt(view.player);
  announce(`${isUp ? 'That ledge is too high to climb' : 'That is too far to drop'}. Look for stairs.`);
}

export function clearNotices() {
  byId('notices').replaceChildren();
}

/** @param {View} view */
export function showLevelBanner({ depth, maxDepth }) {
  const aim = depth === maxDepth ? 'Find the treasure, then the way out' : 'Find the stairs down';
  const banner = byId('banner');
  banner.replaceChildren(
    make('div', {}, make('strong', {}, `Level ${depth} / ${maxDepth}`), make('span', {}, aim)),
  );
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
 * @param {import('./game.js').Game} game
 * @param {View} [before]
 */
export function describe({ view }, before) {
  const { player, monsters } = view;
  if (view.depth !== before?.depth) {
    spotted.clear();
    clearNotices();
  }
  const landmarks = [
    { name: view.depth === view.maxDepth ? 'The way out' : 'Stairs down', at: placeOf(view, TILE.exit) },
    { name: 'The treasure', at: placeOf(view, TILE.treasure) },
    { name: 'A safe exit', at: placeOf(view, TILE.safeExit) },
  ];
  const inSight = [...landmarks, ...monsters.map((at) => ({ name: `A ${at.kind}`, at }))].flatMap(
    ({ name, at }) => (at && bearing(player, at) ? [{ name, text: `${name}: ${bearing(player, at)}.` }] : []),
  );
  const chasers = monsters.filter(isChaser);
  if (chasers.length > (before?.monsters.filter(isChaser).length ?? 0)) {
    for (const { kind } of chasers) spotted.delete(`A ${kind}`);
  }
  for (const { name, text } of inSight) {
    if (!spotted.has(name)) announce(`${text} ${HINTS[name] ?? ''}`.trim());
    spotted.add(name);
  }
  if (before) announceChanges(view, before);
  setText(
    'surroundings',
    [`Turn ${view.turn}, at ${player.x}, ${player.y}.`, ...inSight.map(({ text }) => text)].join(' '),
  );
}
