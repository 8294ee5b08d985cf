import { Api } from './api.js';
import { Clock } from './clock.js';
import { Emitter } from './emitter.js';
import { Interrupted, Refused, StillLive, TryLater, Unfair, causeOf } from './errors.js';
import { Game } from './game.js';
import { Link } from './link.js';
import { statementsOf } from './statements.js';

/** @import {Line} from './line.js' */
/** @import {Proof, Refusal, ServerMessage} from './shapes.js' */

/** @typedef {'connecting' | 'online' | 'offline' | 'closed'} SpectatorState */
/** @typedef {{state: [state: SpectatorState], game: [game: Game], notice: [text: string]}} SpectatorEvents */

const RETRY_MS = 1000;

/**
 * Follows one game to its proof. It says `hello` as a stranger, since a player's token would take their seat.
 * @extends {Emitter<SpectatorEvents>}
 */
export class Spectator extends Emitter {
  /** @type {SpectatorState} */
  state = 'closed';
  /** @type {Game | undefined} Nothing if it was over already. */
  game;
  #gameId;
  #api;
  #clock = new Clock();
  #link;
  /** @type {Line | undefined} */
  #line;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {{resolve: (proof: Proof) => void, reject: (error: unknown) => void} | undefined} */
  #waiting;

  /**
   * @param {string} address
   * @param {string} gameId
   */
  constructor(address, gameId) {
    super();
    this.#gameId = gameId;
    this.#api = new Api(address);
    this.#link = new Link(this.#api.socketUrl, this.#clock, {
      onConnecting: () => this.#become('connecting'),
      onOpen: (line) => {
        this.#line = line;
        this.#ask({ type: 'hello' });
      },
      onClose: () => this.#become('offline'),
      onMessage: (message, at) => this.#take(message, at),
      onUnreadable: (error) =>
        this.#fail(new Unfair(`The server sent a message that can’t be read: ${causeOf(error)}.`)),
    });
  }

  /**
   * Watches until the game ends, through any drop, and gives its proof. That isn't verified yet.
   * @returns {Promise<Proof>}
   */
  watch() {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#link.connect();
    });
  }

  close() {
    this.#fail(new Interrupted('The spectator was closed.'));
  }

  /** @param {{type: 'hello'} | {type: 'spectate', gameId: string}} message */
  #ask(message) {
    this.#line?.ask(message, {
      onDelay: (refusal) => this.emit('notice', `${refusal.message} Trying again…`),
      onRefusal: (refusal) => void this.#takeRefusal(refusal, () => this.#ask(message)),
    });
  }

  /**
   * @param {ServerMessage} message
   * @param {number} at
   */
  #take(message, at) {
    if (message.type === 'welcome' && this.state !== 'online') {
      this.#become('online');
      return this.#ask({ type: 'spectate', gameId: this.#gameId });
    }
    if (message.type === 'game_over') return this.#finish(message.proof);
    if (message.type === 'game_start' && message.offer && !this.game) {
      this.game = new Game(message.offer, message, this.#clock);
      this.emit('game', this.game);
    }
    this.game?.take(message, at);
  }

  /**
   * The game may be over, and anyone may have a finished game's proof.
   * @param {Refusal} refusal
   * @param {() => void} askAgain
   */
  async #takeRefusal(refusal, askAgain) {
    const line = this.#line;
    try {
      this.#finish(await this.#api.proof(this.#gameId));
    } catch (error) {
      if (line !== this.#line) return;
      if (error instanceof TryLater || (error instanceof StillLive && refusal.code === 'no_game')) {
        this.emit('notice', 'The game can’t be watched yet. Trying again…');
        this.#retry = setTimeout(askAgain, RETRY_MS);
      } else {
        this.#fail(error instanceof StillLive ? new Refused(refusal) : error);
      }
    }
  }

  /** @param {Proof} sent */
  #finish(sent) {
    const proof = statementsOf(sent);
    if (proof.offer.body.gameId !== this.#gameId)
      return this.#fail(new Unfair('The server sent the proof of another game.'));
    this.game?.finish(proof);
    this.#waiting?.resolve(proof);
    this.#stop();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#waiting?.reject(error);
    this.#stop();
  }

  #stop() {
    this.#link.close();
    this.#become('closed');
  }

  /** @param {SpectatorState} state */
  #become(state) {
    clearTimeout(this.#retry);
    if (state !== 'online') this.#line = undefined;
    this.state = state;
    this.game?.loseTouch();
    this.emit('state', state);
  }
}
