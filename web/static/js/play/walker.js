import { STEPS, TILE, canCatch, isChaser } from '../protocol.js';

/** @import {Direction, View} from '../protocol.js' */
/** @import {Point} from '../draw/scene.js' */

const STRIDE_MS = 115;
/** A key held for less than this is one step. */
const HOLD_AFTER_MS = 220;
/** A held key waits this long when a monster shows, which is time enough to let go. */
const STARTLE_MS = 500;
const MOST_TAPS = 3;
const TOO_CLOSE = 2;

/**
 * The tiles on which the next move is sure to end the game.
 * @param {View} view
 * @returns {Point[]}
 */
function deadlyTiles({ monsters }) {
  return monsters.filter(canCatch).flatMap((at) => (at.next ? [at, { x: at.next[0], y: at.next[1] }] : [at]));
}

/** Turns taps, held keys and journeys into moves, one at a time. */
export class Walker {
  /** @type {Direction[]} */
  #taps = [];
  /** @type {Direction[]} The latest counts. */
  #held = [];
  /** @type {(Point & {direction: Direction})[]} */
  path = [];
  #goal = { x: 0, y: 0 };
  #movedAt = -Infinity;
  #holdCountsFrom = 0;
  #timer = 0;
  #session;
  #onBump;

  /**
   * @param {import('./session.js').Session} session
   * @param {(step: Point) => void} onBump
   */
  constructor(session, onBump) {
    this.#session = session;
    this.#onBump = onBump;
  }

  /** @param {Direction} direction */
  press(direction) {
    this.path = [];
    if (this.#taps.length < MOST_TAPS) this.#taps.push(direction);
    this.#held.push(direction);
    this.#holdCountsFrom = performance.now() + HOLD_AFTER_MS;
    this.#walk();
  }

  /** @param {Direction} direction */
  release(direction) {
    this.#held = this.#held.filter((held) => held !== direction);
  }

  /**
   * Returns whether there is a known way.
   * @param {Point} goal
   */
  travelTo(goal) {
    this.stop();
    this.#goal = goal;
    this.#plan();
    const isFound = this.path.length > 0;
    this.#walk();
    return isFound;
  }

  stop() {
    this.#taps = [];
    this.#held = [];
    this.path = [];
  }

  /**
   * @param {View} view
   * @param {View} [before]
   */
  see(view, before) {
    if (view.depth !== before?.depth) this.stop();
    /** @type {(kind: typeof canCatch) => boolean} */
    const appears = (kind) => view.monsters.filter(kind).length > (before?.monsters.filter(kind).length ?? 0);
    if (appears(isChaser)) {
      this.#taps = [];
      this.#holdCountsFrom = performance.now() + STARTLE_MS;
    }
    /** @type {(monster: Point) => boolean} */
    const isClose = ({ x, y }) => Math.abs(x - view.player.x) + Math.abs(y - view.player.y) <= TOO_CLOSE;
    if (appears(canCatch) || view.monsters.filter(isChaser).some(isClose)) this.path = [];
    if (this.path.length > 0) this.#plan();
    this.#walk();
  }

  #plan() {
    const { game } = this.#session;
    this.path = game?.map.pathBetween(game.view.player, this.#goal, deadlyTiles(game.view)) ?? [];
  }

  #walk() {
    clearTimeout(this.#timer);
    const { game, canMove } = this.#session;
    const chosen = this.#taps.at(0) ?? this.path.at(0)?.direction;
    const direction = chosen ?? this.#held.at(-1);
    if (!game || !canMove || !direction) return;

    const strideMs = Math.max(game.rules.moveCooldownMs, this.#taps.length > 0 ? 0 : STRIDE_MS);
    const waitMs = Math.max(this.#movedAt + strideMs, chosen ? 0 : this.#holdCountsFrom) - performance.now();
    if (waitMs > 0) {
      this.#timer = setTimeout(() => this.#walk(), waitMs);
      return;
    }
    this.#taps.shift();
    const step = STEPS[direction];
    const to = { x: game.view.player.x + step.x, y: game.view.player.y + step.y };
    const isBlocked = !game.map.canStep(game.view.player, to);
    // It takes a press of its own to walk into a monster, or to end the run early.
    const isFinal =
      game.map.at(to) === TILE.safeExit ||
      deadlyTiles(game.view).some(({ x, y }) => x === to.x && y === to.y);
    if (!chosen && (isBlocked || isFinal)) return;
    if (isBlocked) {
      this.#onBump(step);
      this.#walk();
    } else {
      this.#movedAt = performance.now();
      this.#session.move(direction);
    }
  }
}
