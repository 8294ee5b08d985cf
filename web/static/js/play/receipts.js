import * as journal from './journal.js';

/** @import {Receipt, ServerMessage} from '../protocol.js' */

const EVERY_MS = 5000;

/** Has the server sign the player's moves as the game goes on, so that it can't disown them at the end. */
export class Receipts {
  /** @type {Receipt['body'] | undefined} */
  #latest;
  #channel;
  #table;

  /**
   * @param {import('./channel.js').Channel} channel
   * @param {import('./table.js').Table} table
   */
  constructor(channel, table) {
    this.#channel = channel;
    this.#table = table;
    setInterval(() => this.#ask(), EVERY_MS);
  }

  /**
   * A refusal is nothing to the player: the next request takes its place.
   * @param {ServerMessage} message
   * @param {number} at
   */
  take(message, at) {
    if (message.type !== 'receipt' || message.receipt.body.gameId !== journal.openGameId()) return;
    this.#latest = message.receipt.body;
    void journal.note({ at, received: message });
  }

  #ask() {
    const { game, isInTouch } = this.#table;
    if (!game || !isInTouch) return;
    const signedTurn = this.#latest?.gameId === game.terms.offer.body.gameId ? this.#latest.turn : 0;
    if (game.view.turn > signedTurn) this.#channel.sendAside({ type: 'receipt_request' });
  }
}
