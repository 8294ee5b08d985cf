/** @import {Loot, Monster, View} from '../library.js' */

/** @typedef {{x: number, y: number, depth: number, treasure: boolean, outcome: string | null}} FrameSeat */
/** @typedef {View & {world: {monsters: Monster[], loot: Loot[], treasure: [number, number] | null}, events: string[], seats?: FrameSeat[]}} Frame */

/** One line of moves through a game. The verifier's engine plays it, and gives the frames a page at a time. */
export class Track {
  /** @type {Map<number, Promise<Frame[]>>} */
  #pages = new Map();
  #pageAt;
  #framesPerPage;

  /**
   * @param {(page: number) => Promise<{frames: Frame[]}>} pageAt
   * @param {string[]} lines The moves on each level that was reached.
   * @param {number} framesPerPage
   * @param {number} [lastTurn] A match goes on after a seat's last move.
   */
  constructor(pageAt, lines, framesPerPage, lastTurn) {
    this.#pageAt = pageAt;
    this.#framesPerPage = framesPerPage;
    this.lines = lines;
    this.lastTurn = lastTurn ?? this.firstTurnOn(lines.length + 1);
  }

  /** @param {number} depth */
  firstTurnOn(depth) {
    return this.lines.slice(0, depth - 1).reduce((turns, line) => turns + line.length, 0);
  }

  /** @param {number} turn */
  async frameAt(turn) {
    const number = Math.floor(turn / this.#framesPerPage);
    let page = this.#pages.get(number);
    if (!page) {
      page = this.#pageAt(number).then((answer) => answer.frames);
      this.#pages.set(number, page);
      page.catch(() => this.#pages.delete(number));
    }
    return (await page)[turn % this.#framesPerPage];
  }
}
