// What the characters and the monsters of a view mean.

/** @import {Direction, Monster, Point, TileMap, View} from './shapes.js' */

/** The characters of a view. */
export const TILE = Object.freeze({
  unseen: ' ',
  rock: '#',
  bush: ',',
  furniture: 'O',
  stair: '=',
  safeExit: 'X',
  entrance: '<',
  exit: '>',
  /** No view has it: it is what the client makes of a way out where the rules close them. */
  closedExit: 'x',
  treasure: '$',
});

/** @type {Readonly<Record<Direction, {x: number, y: number, letter: string}>>} */
export const STEPS = Object.freeze({
  up: { x: 0, y: -1, letter: 'U' },
  down: { x: 0, y: 1, letter: 'D' },
  left: { x: -1, y: 0, letter: 'L' },
  right: { x: 1, y: 0, letter: 'R' },
  wait: { x: 0, y: 0, letter: 'W' },
});

/**
 * @param {Point} from
 * @param {Direction} direction
 * @returns {Point}
 */
export function stepFrom({ x, y }, direction) {
  return { x: x + STEPS[direction].x, y: y + STEPS[direction].y };
}

/**
 * @param {TileMap} map
 * @param {number} x
 * @param {number} y
 */
export function tileIn(map, x, y) {
  return map.rows[y - map.y]?.[x - map.x] ?? TILE.unseen;
}

/** @param {string} tile */
export function isOpen(tile) {
  return tile !== TILE.unseen && tile !== TILE.rock && tile !== TILE.furniture;
}

/**
 * For drawing ledges and planning a journey. The server judges every step.
 * @param {number} rise
 * @param {boolean} byStair
 */
export function canClimb(rise, byStair) {
  return Math.abs(rise) <= (byStair ? 2 : 1);
}

/** @param {string} tile */
export function isWayOut(tile) {
  return tile === TILE.exit || tile === TILE.safeExit;
}

const SIGHT = 10;

/**
 * Without those that only a team-mate sees, far away.
 * @param {View} [view]
 */
export function monstersNear(view) {
  if (!view?.rivals) return view?.monsters ?? [];
  return view.monsters.filter(({ x, y }) => Math.hypot(x - view.player.x, y - view.player.y) < SIGHT + 1);
}

/** @param {Monster} monster */
export function canCatch({ kind }) {
  return kind !== 'rival';
}

/**
 * Whether it comes after the player. A mob shows where it goes next.
 * @param {Monster} monster
 */
export function isChaser(monster) {
  return canCatch(monster) && monster.kind !== 'mob';
}

/**
 * Whether a step that was sent with `ifClear` counts after this view.
 * @param {View} view
 */
export function isClear({ monsters }) {
  return !monsters.some(canCatch);
}
