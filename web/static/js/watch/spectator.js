import { StillLive, TryLater, fetchProof } from '../api.js';
import { Link } from '../play/link.js';
import { causeOf } from '../wording.js';

/** @import {Proof, Refusal, ServerMessage} from '../protocol.js' */

/**
 * @typedef {object} Listener
 * @property {(status: import('../play/link.js').LinkStatus) => void} onStatus
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(proof: Proof) => void} onProof Nothing follows it.
 * @property {(text: string) => void} onTrouble
 */

const RETRY_MS = 1000;

/** Follows one game to its proof. It says `hello` as a stranger, since the stored token would unseat a playing tab. */
export class Spectator {
  #gameId;
  #listener;
  #link;
  #retry = 0;

  /**
   * @param {string} gameId
   * @param {Listener} listener
   */
  constructor(gameId, listener) {
    this.#gameId = gameId;
    this.#listener = listener;
    this.#link = new Link({
      onStatus: (status) => {
        clearTimeout(this.#retry);
        listener.onStatus(status);
        if (status === 'online') this.#link.send({ type: 'hello' });
      },
      onMessage: (message) => this.#take(message),
    });
  }

  connect() {
    this.#link.connect();
  }

  /** @param {ServerMessage} message */
  #take(message) {
    if (message.type === 'welcome') this.#ask();
    else if (message.type === 'game_over') this.#finish(message.proof);
    else if (message.type === 'error') void this.#takeRefusal(message);
    else this.#listener.onMessage(message);
  }

  #ask() {
    this.#link.send({ type: 'spectate', gameId: this.#gameId });
  }

  /** @param {Refusal} refusal */
  async #takeRefusal({ code, message, retryAfterMs }) {
    if (retryAfterMs !== undefined) return this.#askLater(message, retryAfterMs);
    // The game may be over, and anyone may have a finished game's proof.
    try {
      this.#finish(await fetchProof(this.#gameId));
    } catch (error) {
      const mayPass = error instanceof StillLive || error instanceof TryLater;
      if (mayPass && code === 'no_game') return this.#askLater('The game can’t be watched yet.', RETRY_MS);
      this.#link.close();
      const refused =
        code === 'bad_ticket'
          ? 'This server admits only players with a ticket from its operator, so the game can’t be watched here. Its replay opens to all when it ends.'
          : message;
      this.#listener.onTrouble(mayPass ? refused : causeOf(error));
    }
  }

  /**
   * @param {string} why
   * @param {number} afterMs
   */
  #askLater(why, afterMs) {
    this.#listener.onTrouble(`${why} Trying again…`);
    this.#retry = setTimeout(() => this.#ask(), afterMs);
  }

  /** @param {Proof} proof */
  #finish(proof) {
    this.#link.close();
    this.#listener.onProof(proof);
  }
}
