/** @import {Standing} from '../protocol.js' */

/** What a seat knows of a match apart from its own views, which stop when it is out. */
export class Match {
  /** @type {Standing[]} */
  standings = [];
  isOver = false;

  /**
   * @param {import('./game.js').Terms} terms
   * @param {number} nextTickAt By this browser's clock.
   */
  constructor(terms, nextTickAt) {
    this.terms = terms;
    this.rules = terms.offer.body.rules;
    /** From here on a move counts for the coming tick. */
    this.startsAt = nextTickAt - (this.rules.tickMs ?? 0);
  }

  /** How the player's own part ended, if it has. */
  get outcome() {
    return this.standings[this.terms.seat]?.outcome ?? undefined;
  }
}
