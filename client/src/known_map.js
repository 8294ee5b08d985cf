import { TILE, canClimb, isOpen, isWayOut, stepFrom, tileIn } from './tiles.js';

/** @import {Direction, Explored, Loot, Point, View} from './shapes.js' */
/** @typedef {Point & {direction: Direction}} Step Where it leads, and how. */

/** @type {Direction[]} */
const WALKS = ['up', 'down', 'left', 'right'];

/** @param {Point} point */
function keyOf({ x, y }) {
  return y * 4096 + x;
}

/** The tiles that the player has seen on one level, each as last seen. */
export class KnownMap {
  /** @type {Map<number, string>} */
  #tiles = new Map();
  /** @type {Map<number, number>} */
  #heights = new Map();
  /** @type {Map<number, string>} */
  #pieces = new Map();
  /** @type {Loot[]} */
  loot = [];
  #corners = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  #areExitsClosed;

  constructor(areExitsClosed = false) {
    this.#areExitsClosed = areExitsClosed;
  }

  /** @param {Explored} seen */
  add(seen) {
    seen.rows.forEach((row, down) => {
      [...row].forEach((tile, across) => {
        if (tile === TILE.unseen) return;
        const key = keyOf({ x: seen.x + across, y: seen.y + down });
        this.#tiles.set(key, this.#areExitsClosed && isWayOut(tile) ? TILE.closedExit : tile);
        if (seen.heights) this.#heights.set(key, seen.heights[down][across]);
      });
    });
    for (const piece of seen.interior ?? []) this.#pieces.set(keyOf(piece), piece.kind);
    this.loot = [...this.loot.filter(({ x, y }) => tileIn(seen, x, y) === TILE.unseen), ...(seen.loot ?? [])];
    const { left, top, right, bottom } = this.#corners;
    this.#corners = {
      left: Math.min(left, seen.x),
      top: Math.min(top, seen.y),
      right: Math.max(right, seen.x + seen.rows[0].length),
      bottom: Math.max(bottom, seen.y + seen.rows.length),
    };
  }

  /** @param {View} view */
  see({ view, loot, interior }) {
    this.add({ ...view, loot, interior });
  }

  get bounds() {
    const { left, top, right, bottom } = this.#corners;
    return { x: left, y: top, w: right - left, h: bottom - top };
  }

  /** @param {Point} point */
  at(point) {
    return this.#tiles.get(keyOf(point)) ?? TILE.unseen;
  }

  /** @param {Point} point */
  heightAt(point) {
    return this.#heights.get(keyOf(point)) ?? 0;
  }

  /** @param {Point} point */
  pieceAt(point) {
    return this.#pieces.get(keyOf(point));
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  canStep(from, to) {
    const byStair = this.at(from) === TILE.stair || this.at(to) === TILE.stair;
    return isOpen(this.at(to)) && canClimb(this.heightAt(to) - this.heightAt(from), byStair);
  }

  /**
   * Whether there is more to see from there.
   * @param {Point} point
   */
  bordersTheUnseen(point) {
    return WALKS.some((way) => this.at(stepFrom(point, way)) === TILE.unseen);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {Point[]} [avoided]
   */
  pathBetween(from, to, avoided) {
    return this.pathToNearest(from, (tile) => keyOf(tile) === keyOf(to), avoided);
  }

  /**
   * A shortest walk over known tiles, without its first. It never leaves the level on the way.
   * @param {Point} from
   * @param {(tile: Point) => boolean} isWanted
   * @param {Point[]} [avoided]
   * @returns {Step[]} Empty if there is none.
   */
  pathToNearest(from, isWanted, avoided = []) {
    /** @typedef {Step & {before?: Reached}} Reached */
    const closed = new Set([from, ...avoided].map(keyOf));
    /** @type {Reached[]} */
    const reached = [{ x: from.x, y: from.y, direction: 'wait' }];
    for (const here of reached) {
      if (isWanted(here)) {
        const path = [];
        for (let step = here; step.before; step = step.before)
          path.push({ x: step.x, y: step.y, direction: step.direction });
        return path.reverse();
      }
      if (isWayOut(this.at(here))) continue;
      for (const direction of WALKS) {
        const next = { ...stepFrom(here, direction), direction, before: here };
        if (closed.has(keyOf(next)) || !this.canStep(here, next)) continue;
        closed.add(keyOf(next));
        reached.push(next);
      }
    }
    return [];
  }
}
