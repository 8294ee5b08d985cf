// The player's own account of the game in play, from its offer to its place in the history.

import { addToRecord, deleteGame, recordOf, saveGame } from '../fair/archive.js';
import { checkProof, checkStart } from '../fair/checks.js';
import { recall, remember } from '../memory.js';

/** @import {GameStart, Offer, Proof, RecordEntry} from '../protocol.js' */

/** The game that this browser began or joined, and has yet to see the end of. */
export function openGameId() {
  return recall('liveGameId');
}

/** @param {RecordEntry} entry */
export async function note(entry) {
  const gameId = openGameId();
  if (gameId) await addToRecord(gameId, entry);
}

/**
 * @param {Offer} offer
 * @param {number} receivedAt
 */
export function openWith(offer, receivedAt) {
  remember('liveGameId', offer.body.gameId);
  void note({ at: receivedAt, gap: false });
  void note({ at: receivedAt, received: { type: 'fairness_offer', offer } });
}

/** A crash can lose the last entries. Nothing that the server does makes a gap. */
export function noteGap() {
  void note({ at: Date.now(), gap: true });
}

export async function hasBegun() {
  return (await recordOf(openGameId() ?? '')).some(({ received }) => received?.type === 'game_start');
}

/** For a game with no result. Its record is kept. */
export function abandon() {
  remember('liveGameId', undefined);
}

/** For a game that never began. */
export function discard() {
  const gameId = openGameId();
  abandon();
  if (gameId) deleteGame(gameId).catch(() => undefined);
}

/** @param {RecordEntry[]} record */
function offerIn(record) {
  return record
    .flatMap(({ received }) => (received?.type === 'fairness_offer' ? [received.offer] : []))
    .at(0);
}

/**
 * Notes a start or a resume, and checks it against the offer that this browser accepted.
 * @param {GameStart} start
 * @param {number} at
 * @returns {Promise<import('./game.js').Terms>}
 */
export async function noteStart(start, at) {
  const { gameProof } = start;
  if (start.resumed && openGameId() === undefined) {
    remember('liveGameId', gameProof.body.gameId);
    noteGap();
  }
  void note({ at, received: start });
  const record = await recordOf(openGameId() ?? '');
  const offer = offerIn(record) ?? start.offer;
  if (!offer) throw new Error('The server started a game that it never offered.');
  const began = record.find(({ received }) => received?.type === 'game_start' && !received.resumed);
  const checks = await checkStart({ offer, gameProof }, record);
  return { offer, gameProof, checks, startedAt: began?.at ?? gameProof.body.startedAt };
}

/**
 * Checks a finished game, and keeps it.
 * @param {string} gameId
 * @param {Proof} proof
 */
export async function close(gameId, { format, version, offer, gameProof, result }) {
  // Only these: a record from the server's hand must never pass for the player's.
  const proof = { format, version, offer, gameProof, result };
  const record = await recordOf(gameId);
  const key = offerIn(record)?.body.serverKey ?? recall('serverKey') ?? '';
  const checks = await checkProof(proof, record);
  const ranOutOfTurns = record.some(
    ({ received }) => received?.type === 'game_update' && received.turnsLeft === 0,
  );
  const saved = { gameId, savedAt: Date.now(), name: recall('name'), key, proof, checks, ranOutOfTurns };
  await saveGame(saved);
  if (openGameId() === gameId) remember('liveGameId', undefined);
  return saved;
}
