// Holds a proof to what this browser sent and was shown.

import { STEPS } from '../protocol.js';
import { counted } from '../wording.js';
import { CannotCheck, canonical } from './crypto.js';

/** @import {GameProof, Proof, RecordEntry} from '../protocol.js' */

/** Something that the record can't vouch for, though an honest server could have done it. */
export class Doubt extends Error {}

/**
 * @param {GameProof} gameProof
 * @param {RecordEntry[]} record
 */
export function checkSeed(gameProof, record) {
  const seeds = record.flatMap(({ sent }) => (sent?.type === 'start' ? [sent.clientSeed] : []));
  if (seeds.length === 0) throw new CannotCheck('the game began in another browser');
  const { seats } = gameProof.body;
  if (seats.length !== 1 || !seeds.includes(seats[0].clientSeed)) {
    throw new Error('the server dealt the game from another seed than yours');
  }
  return 'the levels were dealt from the seed that you sent';
}

/**
 * @param {Proof} proof
 * @param {RecordEntry[]} record
 */
export function checkShown(proof, record) {
  for (const { received } of record) {
    if (received?.type === 'fairness_offer' && canonical(received.offer) !== canonical(proof.offer)) {
      throw new Error('the proof holds another offer than you were shown');
    }
    if (received?.type === 'game_start' && canonical(received.gameProof) !== canonical(proof.gameProof)) {
      throw new Error('the proof holds other fingerprints than you were shown');
    }
  }
}

/**
 * Only across a reload can the record have missed a move.
 * @param {Proof} proof
 * @param {RecordEntry[]} record
 */
export function checkMoves(proof, record) {
  const { moves, outcome } = proof.result.body.seats[0];
  const sentMoves = new Set();
  let accounted = 0;
  let unseen = 0;
  let inGap = false;
  /** @param {number} turn */
  const accountUpTo = (turn) => {
    if (turn > moves.length)
      throw new Error(`you were shown turn ${turn}, and the result stops at ${moves.length}`);
    for (; accounted < turn; accounted++) {
      if (sentMoves.has(`${accounted} ${moves[accounted]}`)) continue;
      if (!inGap) throw new Error(`move ${accounted + 1} of the result isn’t one that you sent`);
      unseen++;
    }
  };

  for (const { sent, received, gap } of record) {
    if (sent?.type === 'player_move') sentMoves.add(`${sent.turn} ${STEPS[sent.direction].letter}`);
    inGap = gap ?? inGap;
    if (received?.type === 'game_update') {
      accountUpTo(received.turn);
      inGap = false;
    }
  }
  accountUpTo(moves.length);
  const couldIdleOut = proof.offer.body.rules.blockSource === 'none';
  if (outcome === 'forfeit' && !couldIdleOut && !record.some(({ sent }) => sent?.type === 'forfeit')) {
    if (!inGap) throw new Error('the result is a forfeit, and you never gave up');
    unseen++;
  }
  if (unseen > 0) {
    throw new Doubt(`your record misses ${counted(unseen, 'move')}, from when this page was closed`);
  }
  return `the result holds ${counted(moves.length, 'move')}, and you sent every one`;
}
