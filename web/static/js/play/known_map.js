import { STEPS, TILE, canClimb, isOpen, isWayOut, tileIn } from '../protocol.js';

/** @import {Direction, Loot, TileMap, View} from '../protocol.js' */
/** @import {Point} from '../draw/scene.js' */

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

  /** @param {TileMap} seen */
  add(seen) {
    seen.rows.forEach((row, down) => {
      [...row].forEach((tile, across) => {
        if (tile === TILE.unseen) return;
        const key = keyOf({ x: seen.x + across, y: seen.y + down });
        this.#tiles.set(key, this.#areExitsClosed && isWayOut(tile) ? TILE.closedExit : tile);
        if (seen.heights) this.#heights.set(key, seen.heights[down][across]);
      });
    });
    const { left, top, right, bottom } = this.#corners;
    this.#corners = {
      left: Math.min(left, seen.x),
      top: Math.min(top, seen.y),
      right: Math.max(right, seen.x + seen.rows[0].length),
      bottom: Math.max(bottom, seen.y + seen.rows.length),
    };
  }

  /** @param {View} view */
  see({ view, loot = [], interior = [] }) {
    this.add(view);
    for (const piece of interior) this.#pieces.set(keyOf(piece), piece.kind);
    this.loot = [...this.loot.filter(({ x, y }) => tileIn(view, x, y) === TILE.unseen), ...loot];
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
   * A shortest walk over known tiles, without its first. It never leaves the level on the way.
   * @param {Point} from
   * @param {Point} to
   * @param {Point[]} avoided
   * @returns {(Point & {direction: Direction})[]} Empty if there is none.
   */
  pathBetween(from, to, avoided) {
    /** @typedef {Point & {direction: Direction, before?: Step}} Step */
    const closed = new Set([from, ...avoided].map(keyOf));
    /** @type {Step[]} */
    const reached = [{ x: from.x, y: from.y, direction: 'wait' }];
    for (const here of reached) {
      if (keyOf(here) === keyOf(to)) {
        const path = [];
        for (let step = here; step.before; step = step.before) path.push(step);
        return path.reverse();
      }
      if (isWayOut(this.at(here))) continue;
      for (const direction of WALKS) {
        const next = {
          x: here.x + STEPS[direction].x,
          y: here.y + STEPS[direction].y,
          direction,
          before: here,
        };
        if (closed.has(keyOf(next)) || !this.canStep(here, next)) continue;
        closed.add(keyOf(next));
        reached.push(next);
      }
    }
    return [];
  }
}
