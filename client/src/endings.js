import { complaintIn } from './checks.js';
import { Refused, StillLive, causeOf } from './errors.js';
import { hasBegun, receivedIn, seatIn, sentIn } from './record.js';
import { statementsOf } from './statements.js';

/** @import {GameOver, Proof} from './shapes.js' */
/** @import {SavedGame} from './stores/store.js' */

/**
 * @typedef {object} EndingsListener
 * @property {(saved: SavedGame, wasLeft: boolean) => void} onEnding
 * @property {(gameId: string) => void} onFetched Its ending follows.
 * @property {(gameId: string, why: string) => void} onLost The server has no result for it, or won't give it.
 * @property {(text: string) => void} onNotice
 * @property {(text: string) => void} onAlarm
 */

const RETRY_MS = 1000;
const LOOK_AGAIN_MS = 5000;
/** An honest server may need a moment to store a result. */
const MOST_REFUSALS = 10;

/** Closes each record with its ending, also one that never came over the socket, and has the game verified. */
export class Endings {
  #parts;
  #listener;
  /** @type {Map<string, ReturnType<typeof setTimeout> | undefined>} The games whose proofs are sought. */
  #sought = new Map();

  /**
   * @param {import('./parts.js').Parts} parts
   * @param {EndingsListener} listener
   */
  constructor(parts, listener) {
    this.#parts = parts;
    this.#listener = listener;
  }

  /**
   * @param {GameOver} message
   * @param {string} playerId
   * @param {number} [at]
   */
  async keep(message, playerId, at) {
    const { journal, archive, players, pin } = this.#parts;
    const { gameId } = message;
    const proof = statementsOf(message.proof);
    const signer = proof.offer.body.serverKey;
    const { record, isIncomplete } = await journal.read(gameId);
    const mayHaveEnded = receivedIn(record, 'game_over').length > 0 || isIncomplete;
    const first = mayHaveEnded ? (await archive.games()).find((game) => game.gameId === gameId) : undefined;
    if (first) return this.#keepFirst(first, proof);

    journal.noteReceived(gameId, { ...message, proof: undefined }, at);
    const accepted = receivedIn(record, 'fairness_offer').at(0)?.offer.body.serverKey;
    /** @type {SavedGame} */
    const saved = {
      gameId,
      savedAt: Date.now(),
      playerId,
      name: players.notesOn(playerId).name || undefined,
      key: accepted ?? (pin.isKnown(signer) ? signer : (pin.keys?.serverKey ?? '')),
      proof,
      checks: [],
      ranOutOfTurns: receivedIn(record, 'game_update').some(({ turnsLeft }) => turnsLeft === 0),
      seat: seatIn(record) ?? message.seat ?? 0,
      players: receivedIn(record, 'match_standings').at(-1)?.seats,
    };
    await archive.save(saved);
    const wasLeft = journal.games.find(gameId)?.wasLeft ?? false;
    journal.games.close(gameId);
    this.#listener.onEnding(saved, wasLeft);
    void archive.checksOf(saved).then((checks) => {
      const complaint = complaintIn(checks);
      if (complaint) this.#listener.onAlarm(wasLeft ? `In a match that you left: ${complaint}` : complaint);
    });
  }

  /**
   * Fetches the ending of a game that the player is no longer in, again and again until it has one. It settles
   * after the first try.
   * @param {string} gameId
   * @param {string} playerId
   * @param {boolean} [isOver] Whether the server can't honestly say that it is still in play.
   * @param {number} [refusals] So far.
   */
  async seek(gameId, playerId, isOver = false, refusals = 0) {
    if (this.#sought.has(gameId)) return;
    this.#sought.set(gameId, undefined);
    const fetched = await this.#parts.api.proof(gameId).catch((/** @type {Error} */ error) => error);
    if (!this.#sought.delete(gameId)) return;
    if (!(fetched instanceof Error)) {
      this.#listener.onFetched(gameId);
      await this.#keepFetched(gameId, playerId, fetched);
    } else if (fetched instanceof Refused && fetched.code === 'not_found') {
      await this.#giveUp(gameId);
    } else {
      const isLive = fetched instanceof StillLive;
      const count = refusals + Number(isLive ? isOver : fetched instanceof Refused);
      if (count === MOST_REFUSALS && count > refusals)
        this.#listener.onLost(gameId, `The server won’t give the result of your game ${gameId}.`);
      if (!isLive && count < MOST_REFUSALS)
        this.#listener.onNotice(`A game’s ending can’t be fetched. ${fetched.message} Trying again…`);
      const retry = () => this.#sought.delete(gameId) && this.seek(gameId, playerId, isOver, count);
      const mayTakeLong = (isLive && !isOver) || count >= MOST_REFUSALS;
      this.#sought.set(gameId, setTimeout(retry, mayTakeLong ? LOOK_AGAIN_MS : RETRY_MS));
    }
  }

  /** Seeks none any more. */
  stop() {
    for (const timer of this.#sought.values()) clearTimeout(timer);
    this.#sought.clear();
  }

  /**
   * @param {string} gameId
   * @param {string} playerId
   * @param {Proof} proof
   */
  async #keepFetched(gameId, playerId, proof) {
    const { journal } = this.#parts;
    try {
      // Another tab may have closed the record, and it may have been deleted since.
      journal.adopt(gameId, playerId);
      const record = await journal.recordOf(gameId);
      // The roster, which gives the seat, may have been lost too.
      const seal = sentIn(record, 'seal').at(0)?.seedHash;
      const sealed = proof.roster?.body.seats.findIndex((seat) =>
        seal ? seat.seedHash === seal : seat.playerId === playerId,
      );
      const seat = seatIn(record) ?? Math.max(0, sealed ?? 0);
      const { outcome, rank } = proof.result.body.seats[seat];
      await this.keep({ type: 'game_over', gameId, outcome, seat, rank, proof }, playerId);
    } catch (error) {
      this.#listener.onLost(gameId, `The proof of your game ${gameId} can’t be read: ${causeOf(error)}.`);
    }
  }

  /**
   * @param {SavedGame} first
   * @param {Proof} proof That of an ending which came again.
   */
  #keepFirst(first, proof) {
    this.#parts.journal.games.remove(first.gameId);
    this.#listener.onEnding(first, false);
    if (JSON.stringify(first.proof.result) !== JSON.stringify(proof.result))
      this.#listener.onAlarm(
        `The server sent another result for your game ${first.gameId}. The first is kept.`,
      );
  }

  /** @param {string} gameId */
  async #giveUp(gameId) {
    const { journal } = this.#parts;
    if (!hasBegun(await journal.recordOf(gameId))) return journal.discard(gameId);
    journal.games.remove(gameId);
    this.#listener.onLost(gameId, `The server has no result for your game ${gameId}.`);
  }
}
