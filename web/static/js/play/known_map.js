import { STEPS, TILE, isOpen, isWayOut, tileIn } from '../protocol.js';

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
  /** @type {Loot[]} */
  loot = [];
  #corners = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

  /** @param {TileMap} seen */
  add(seen) {
    seen.rows.forEach((row, down) => {
      [...row].forEach((tile, across) => {
        if (tile !== TILE.unseen) this.#tiles.set(keyOf({ x: seen.x + across, y: seen.y + down }), tile);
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
  see({ view, loot = [] }) {
    this.add(view);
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
        if (closed.has(keyOf(next)) || !isOpen(this.at(next))) continue;
        closed.add(keyOf(next));
        reached.push(next);
      }
    }
    return [];
  }
}
