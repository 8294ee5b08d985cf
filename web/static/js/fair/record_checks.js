// Holds a proof to what this browser sent and was shown.

import { STEPS, isMatch } from '../protocol.js';
import { counted } from '../wording.js';
import { CannotCheck, canonical } from './crypto.js';
import { receivedIn, seatIn, sentIn } from './record.js';

/** @import {ClientMessage, GameProof, Offer, RecordEntry, Result} from '../protocol.js' */
/** @import {Statements} from './checks.js' */

/** Something that the record can't vouch for, though an honest server could have done it. */
export class Doubt extends Error {}

const FORFEIT_LETTER = 'F';

/**
 * @param {Offer} offer
 * @param {GameProof} gameProof
 * @param {RecordEntry[]} record
 */
export function checkSeed(offer, { body: { seats } }, record) {
  const seeds = sentIn(record, 'start').map(({ clientSeed }) => clientSeed);
  if (seeds.length + sentIn(record, 'seal').length === 0)
    throw new CannotCheck('the game began in another browser');
  const hasStranger = seats.length !== 1 && !isMatch(offer.body.rules);
  if (hasStranger || !seeds.includes(seats[seatIn(record)]?.clientSeed)) {
    throw new Error('the server dealt the game from another seed than yours');
  }
  return `the levels were dealt from the seed that you sent${seats.length > 1 ? ', joined to the others' : ''}`;
}

/**
 * @param {Statements} statements
 * @param {RecordEntry[]} record
 */
export function checkShown({ offer, roster, gameProof }, record) {
  /** @type {[string, unknown, unknown[]][]} */
  const comparisons = [
    ['another offer', offer, receivedIn(record, 'fairness_offer').map((shown) => shown.offer)],
    ['another roster', roster, receivedIn(record, 'roster').map((shown) => shown.roster)],
    ['other fingerprints', gameProof, receivedIn(record, 'game_start').map((shown) => shown.gameProof)],
  ];
  for (const [difference, held, shown] of comparisons) {
    if (shown.some((each) => canonical(each) !== canonical(held)))
      throw new Error(`the proof holds ${difference} than you were shown`);
  }
}

/** Alone, each move names its turn. */
class SentByTurn {
  #moves = new Set();

  /** @param {ClientMessage} sent */
  add(sent) {
    if (sent.type === 'player_move') this.#moves.add(`${sent.turn} ${STEPS[sent.direction].letter}`);
  }

  /**
   * @param {string} letter
   * @param {number} turn
   */
  explains(letter, turn) {
    return this.#moves.has(`${turn} ${letter}`);
  }
}

/** In a match a tick may pass over a step, so the steps need only be among those sent, in order. */
class SentInOrder {
  /** @type {string[]} */
  #letters = [];
  #used = 0;

  /** @param {ClientMessage} sent */
  add(sent) {
    if (sent.type === 'player_move') this.#letters.push(STEPS[sent.direction].letter);
    if (sent.type === 'forfeit') this.#letters.push(FORFEIT_LETTER);
  }

  /** @param {string} letter */
  explains(letter) {
    if (letter === STEPS.wait.letter) return true;
    const found = this.#letters.indexOf(letter, this.#used);
    if (found >= 0) this.#used = found + 1;
    return found >= 0;
  }
}

/**
 * Only across a reload can the record have missed a move.
 * @param {Offer} offer
 * @param {Result} result
 * @param {RecordEntry[]} record
 */
export function checkMoves(offer, result, record) {
  const { rules } = offer.body;
  const { moves, outcome } = result.body.seats[seatIn(record)];
  const sentMoves = isMatch(rules) ? new SentInOrder() : new SentByTurn();
  let accounted = 0;
  let unseen = 0;
  let inGap = false;
  /** @param {number} turn */
  const accountUpTo = (turn) => {
    if (turn > moves.length)
      throw new Error(`you were shown turn ${turn}, and the result stops at ${moves.length}`);
    for (; accounted < turn; accounted++) {
      if (sentMoves.explains(moves[accounted], accounted)) continue;
      if (!inGap) throw new Error(`move ${accounted + 1} of the result isn’t one that you sent`);
      unseen++;
    }
  };

  for (const { sent, received, gap } of record) {
    if (sent) sentMoves.add(sent);
    inGap = gap ?? inGap;
    if (received?.type === 'game_update') {
      accountUpTo(received.turn);
      inGap = false;
    }
  }
  accountUpTo(moves.length);
  const isExplained = isMatch(rules)
    ? moves.endsWith(FORFEIT_LETTER)
    : rules.blockSource === 'none' || sentIn(record, 'forfeit').length > 0;
  if (outcome === 'forfeit' && !isExplained) {
    if (!inGap) throw new Error('the result is a forfeit, and you never gave up');
    unseen++;
  }
  if (unseen > 0) {
    throw new Doubt(`your record misses ${counted(unseen, 'move')}, from when this page was closed`);
  }
  if (!isMatch(rules)) return `the result holds ${counted(moves.length, 'move')}, and you sent every one`;
  return `you sent every step of your ${counted(moves.length, 'tick')}, in that order`;
}
