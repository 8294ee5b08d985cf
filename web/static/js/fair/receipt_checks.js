// Holds a result to the receipts that the server signed during the game.

import { counted } from '../wording.js';
import { CannotCheck, isSignedBy, sha256 } from './crypto.js';

/** @import {Offer, Receipt, Result} from '../protocol.js' */

/**
 * @param {Receipt} receipt
 * @param {Result} result
 * @returns {Promise<string | undefined>} What the result says against the receipt.
 */
async function contradictionOf({ body: { gameProofHash, seat, turn, movesHash } }, { body: result }) {
  if (result.gameProofHash === undefined) return 'says that the game never began';
  if (result.gameProofHash !== gameProofHash) return 'is of other levels';
  const moves = result.seats[seat]?.moves ?? '';
  if (turn > moves.length) return `stops at ${moves.length}`;
  return (await sha256(moves.slice(0, turn))) === movesHash ? undefined : 'holds other moves';
}

/**
 * @param {Offer} offer
 * @param {Result} result
 * @param {Receipt[]} receipts
 */
export async function checkReceipts({ body: { serverKey, gameId } }, result, receipts) {
  if (result.body.gameId !== gameId || !(await isSignedBy(result, serverKey)))
    throw new CannotCheck('there is no signed result to hold them to');
  const signed = [];
  for (const receipt of receipts) {
    if (receipt.body.kind === 'receipt' && (await isSignedBy(receipt, serverKey))) signed.push(receipt);
  }
  const ofThisGame = signed.filter(({ body }) => body.gameId === gameId);
  for (const receipt of ofThisGame) {
    const contradiction = await contradictionOf(receipt, result);
    if (contradiction) {
      throw new Error(
        `the server has signed two things that disagree: a receipt for ${counted(receipt.body.turn, 'move')}, ` +
          `and a result that ${contradiction}`,
      );
    }
  }
  if (signed.length < receipts.length)
    throw new Error('a receipt isn’t signed by the server’s key, or was changed');
  if (ofThisGame.length < signed.length) throw new CannotCheck('they are of another game than the proof');
  return `the result agrees with ${counted(receipts.length, 'receipt')} that the server signed during play`;
}
