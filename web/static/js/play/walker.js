import { STEPS, TILE, canCatch, isChaser, isClear, isWayOut, monstersNear, stepFrom } from '../library.js';

/** @import {Direction, OwnGame, Point, View} from '../library.js' */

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
 * Turns taps, held keys and journeys into moves. While no threat is in sight it doesn't wait for answers: it sends
 * each step ahead, and the server drops those that a monster's showing would have stopped. In a match, steps that
 * weren't taps of their own are changed or taken back as the player's keys change.
 */
export class Walker {
  /** @type {OwnGame | undefined} */
  #game;
  /** @type {Direction[]} */
  #taps = [];
  /** @type {Direction[]} The latest counts. */
  #held = [];
  /** @type {Point | undefined} */
  #goal;
  #movedAt = -Infinity;
  #holdCountsFrom = 0;
  #timer = 0;
  /** In a match, the pending steps are all taps, or none is. */
  #pendsTaps = false;
  #onBump;

  /** @param {(from: Point, step: Point) => void} onBump */
  constructor(onBump) {
    this.#onBump = onBump;
  }

  /** @param {OwnGame} game */
  follow(game) {
    this.#game = game;
    game.on('view', (view, before) => this.#see(view, before));
    game.on('change', () => this.#game === game && this.#walk());
  }

  /** What is left of a journey. */
  get path() {
    return this.#pathFrom(this.#game?.position);
  }

  /** Where to draw the player. A step that may yet be taken back isn't drawn. */
  get shownAt() {
    const game = this.#game;
    if (!game?.view || !game.isMatch) return game?.position;
    return stepFrom(game.view.player, (this.#pendsTaps && game.pending.at(0)) || 'wait');
  }

  /** @param {Direction} direction */
  press(direction) {
    this.#goal = undefined;
    if (this.#taps.length < MOST_TAPS) this.#taps.push(direction);
    this.#held.push(direction);
    this.#holdCountsFrom = performance.now() + HOLD_AFTER_MS;
    this.#walk(true);
  }

  /** @param {Direction} direction */
  release(direction) {
    const wasLeading = this.#held.at(-1) === direction;
    this.#held = this.#held.filter((held) => held !== direction);
    this.#walk(wasLeading);
  }

  /**
   * Returns whether there is a known way.
   * @param {Point} goal
   */
  travelTo(goal) {
    this.#forget();
    this.#goal = goal;
    const isFound = this.path.length > 0;
    this.#walk(true);
    return isFound;
  }

  stop() {
    this.#forget();
    this.#walk(true);
  }

  #forget() {
    this.#taps = [];
    this.#held = [];
    this.#goal = undefined;
  }

  /** @param {Point} [from] */
  #pathFrom(from) {
    const game = this.#game;
    return game?.view && from && this.#goal
      ? game.map.pathBetween(from, this.#goal, deadlyTiles(game.view))
      : [];
  }

  /**
   * @param {View} view
   * @param {View} [before]
   */
  #see(view, before) {
    if (view.depth !== before?.depth) this.#forget();
    /** @type {(kind: typeof canCatch) => boolean} */
    const appears = (kind) =>
      monstersNear(view).filter(kind).length > monstersNear(before).filter(kind).length;
    /** @type {(monster: Point) => boolean} */
    const isClose = ({ x, y }) => Math.abs(x - view.player.x) + Math.abs(y - view.player.y) <= TOO_CLOSE;
    if (appears(canCatch)) this.#goal = undefined;
    // In a match the monsters don't wait, so stopping someone who flees would only get them caught.
    if (this.#game?.isMatch) return;
    if (view.monsters.filter(isChaser).some(isClose)) this.#goal = undefined;
    if (appears(isChaser)) {
      this.#taps = [];
      this.#holdCountsFrom = performance.now() + STARTLE_MS;
    }
  }

  /** @param {boolean} [hasChangedMind] */
  #walk(hasChangedMind = false) {
    clearTimeout(this.#timer);
    const game = this.#game;
    if (!game?.canMove || !game.view) return;
    const isPending = game.pending.length > 0;
    const replaces = isPending && hasChangedMind && game.isMatch && !this.#pendsTaps;
    const hasStepped = this.#step(game, game.view, isPending && !replaces);
    if (replaces && !hasStepped) game.move('wait');
  }

  /**
   * Sends the next step if it is due, and returns whether it did.
   * @param {OwnGame} game
   * @param {View} view
   * @param {boolean} isAhead
   * @returns {boolean}
   */
  #step(game, view, isAhead) {
    const from = (isAhead && game.position) || view.player;
    const isTap = this.#taps.length > 0;
    const mayFollow =
      isClear(view) && !isWayOut(game.map.at(from)) && (!game.isMatch || isTap === this.#pendsTaps);
    if (isAhead && !(mayFollow && game.canSendAhead)) return false;
    const chosen = this.#taps.at(0) ?? this.#pathFrom(from).at(0)?.direction;
    if (!chosen && !isAhead) this.#goal = undefined;
    const direction = chosen ?? this.#held.at(-1);
    if (!direction) return false;

    const strideMs = game.isMatch ? 0 : Math.max(game.rules.moveCooldownMs, isTap ? 0 : STRIDE_MS);
    const waitMs = Math.max(this.#movedAt + strideMs, chosen ? 0 : this.#holdCountsFrom) - performance.now();
    if (waitMs > 0) {
      this.#timer = setTimeout(() => this.#walk(), waitMs);
      return false;
    }
    const to = stepFrom(from, direction);
    if (isAhead && game.map.at(to) === TILE.unseen) return false;
    this.#taps.shift();
    const isBlocked = !game.map.canStep(from, to);
    // It takes a press of its own to walk into a monster, or to end the run early.
    const isFinal =
      game.map.at(to) === TILE.safeExit || deadlyTiles(view).some(({ x, y }) => x === to.x && y === to.y);
    if (!chosen && (isBlocked || isFinal)) return false;
    if (isBlocked) {
      this.#onBump(from, STEPS[direction]);
      return this.#step(game, view, isAhead);
    }
    this.#movedAt = performance.now();
    this.#pendsTaps = isTap;
    return game.move(direction, { ifClear: isAhead });
  }
}
