import { STEPS, TILE, canCatch, isChaser, isMatch, monstersNear } from '../protocol.js';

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

/**
 * Turns taps, held keys and journeys into moves, one at a time. In a match that is one for each tick, and until the
 * tick comes, a step that wasn't a tap of its own is changed or taken back as the player's keys change.
 */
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
  /** @type {{direction: Direction, isTap: boolean, isLate?: boolean} | undefined} What the next tick will take. */
  #pending;
  #table;
  #onBump;

  /**
   * @param {import('./table.js').Table} table
   * @param {(step: Point) => void} onBump
   */
  constructor(table, onBump) {
    this.#table = table;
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
    this.#walk();
  }

  /**
   * Returns whether there is a known way.
   * @param {Point} goal
   */
  travelTo(goal) {
    this.#forget();
    this.#goal = goal;
    this.#plan();
    const isFound = this.path.length > 0;
    this.#walk();
    return isFound;
  }

  stop() {
    this.#forget();
    this.#walk();
  }

  #forget() {
    this.#taps = [];
    this.#held = [];
    this.path = [];
  }

  /**
   * @param {View} view
   * @param {View} [before]
   */
  see(view, before) {
    this.#notePassedTick(view, before);
    if (view.depth !== before?.depth) this.#forget();
    /** @type {(kind: typeof canCatch) => boolean} */
    const appears = (kind) =>
      monstersNear(view).filter(kind).length > monstersNear(before).filter(kind).length;
    /** @type {(monster: Point) => boolean} */
    const isClose = ({ x, y }) => Math.abs(x - view.player.x) + Math.abs(y - view.player.y) <= TOO_CLOSE;
    if (appears(canCatch)) this.path = [];
    // In a match the monsters don't wait, so stopping someone who flees would only get them caught.
    if (!this.#hasTicks) {
      if (view.monsters.filter(isChaser).some(isClose)) this.path = [];
      if (appears(isChaser)) {
        this.#taps = [];
        this.#holdCountsFrom = performance.now() + STARTLE_MS;
      }
    }
    if (this.path.length > 0) this.#plan();
    this.#walk();
  }

  get #hasTicks() {
    return this.#table.game !== undefined && isMatch(this.#table.game.rules);
  }

  /**
   * A tap that crossed this view on the way is left to the next tick, or the tap after it would take its place.
   * @param {View} view
   * @param {View} [before]
   */
  #notePassedTick({ player }, before) {
    const pending = this.#pending;
    const hasStood = player.x === before?.player.x && player.y === before.player.y;
    const isLate = hasStood && pending?.isTap && pending.direction !== 'wait' && !pending.isLate;
    this.#pending = isLate ? { ...pending, isLate } : undefined;
  }

  #plan() {
    const { game } = this.#table;
    this.path = game?.map.pathBetween(game.view.player, this.#goal, deadlyTiles(game.view)) ?? [];
  }

  #walk() {
    clearTimeout(this.#timer);
    const { game, canMove } = this.#table;
    if (!game || !canMove || this.#pending?.isTap) return;
    const isTap = this.#taps.length > 0;
    const chosen = this.#taps.at(0) ?? this.path.at(0)?.direction;
    const direction = chosen ?? this.#held.at(-1);
    if (!direction) return this.#takeBack();

    const strideMs = this.#hasTicks ? 0 : Math.max(game.rules.moveCooldownMs, isTap ? 0 : STRIDE_MS);
    const waitMs = Math.max(this.#movedAt + strideMs, chosen ? 0 : this.#holdCountsFrom) - performance.now();
    if (waitMs > 0) {
      this.#timer = setTimeout(() => this.#walk(), waitMs);
      return this.#takeBack();
    }
    this.#taps.shift();
    const step = STEPS[direction];
    const to = { x: game.view.player.x + step.x, y: game.view.player.y + step.y };
    const isBlocked = !game.map.canStep(game.view.player, to);
    // It takes a press of its own to walk into a monster, or to end the run early.
    const isFinal =
      game.map.at(to) === TILE.safeExit ||
      deadlyTiles(game.view).some(({ x, y }) => x === to.x && y === to.y);
    if (!chosen && (isBlocked || isFinal)) return this.#takeBack();
    if (isBlocked) {
      this.#onBump(step);
      this.#walk();
    } else {
      const isSent = direction === this.#pending?.direction;
      this.#movedAt = performance.now();
      if (this.#hasTicks) this.#pending = { direction, isTap };
      if (!isSent) this.#table.move(direction);
    }
  }

  #takeBack() {
    if (this.#pending) this.#table.move('wait');
    this.#pending = undefined;
  }
}
