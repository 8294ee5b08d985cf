import { TryLater, fetchProof } from '../api.js';
import { checkOffer, firstFailure } from '../fair/checks.js';
import { randomSeed } from '../fair/crypto.js';
import { recall, remember } from '../memory.js';
import { causeOf, sentence } from '../wording.js';
import { Game } from './game.js';
import * as journal from './journal.js';
import { Link } from './link.js';
import { takeTicket } from './ticket.js';

/** @import {ClientMessage, Direction, Offer, Proof, Refusal, ServerMessage, TileMap, View, Welcome} from '../protocol.js' */

/**
 * @typedef {object} Listener
 * @property {(status: import('./link.js').LinkStatus) => void} onStatus
 * @property {(offer: Offer, drawnSeed: string, generators: string[]) => void} onOffer
 * @property {(pinned: string, shown: string) => Promise<void>} onKeyChange Settles if the player trusts the new key.
 * @property {(game: Game, before?: View) => void} onView There is nothing before a game's first, or after a resume.
 * @property {(event: string) => void} onEvent
 * @property {(saved: import('../fair/archive.js').SavedGame) => void} onEnding
 * @property {(text: string) => void} onNotice Something that passes.
 * @property {(text: string) => void} onAlarm The server did what an honest one doesn't.
 */

const RETRY_MS = 1000;

/** The protocol, from `hello` to a checked and saved proof. It draws nothing. */
export class Session {
  /** @type {Game | undefined} Kept after its end, until the next. */
  game;
  #listener;
  #link;
  /** @type {Promise<void>} Checking takes time, and messages must not overtake each other. */
  #handling = Promise.resolve();

  /** Until a `welcome` gives a token in its place. */
  #ticket = takeTicket();
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {{offer: Offer, at: number, drawnSeed: string} | undefined} */
  #held;
  #awaitsOffer = false;
  /** @type {{typedSeed: string} | undefined} A wish to start, as soon as there is an offer. */
  #wish;
  /** @type {{terms: import('./game.js').Terms, explored?: TileMap} | undefined} */
  #starting;
  /** @type {ClientMessage | undefined} */
  #lastSent;
  #retry = 0;
  #isOurTurn = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    journal.noteGap();
    this.#link = new Link({
      onStatus: (status) => this.#inTurn(() => this.#takeStatus(status)),
      onMessage: (message) => {
        const at = Date.now();
        this.#inTurn(() => this.#take(message, at));
      },
    });
  }

  /** Also takes the seat back from another tab, and makes a new name or generator count. */
  connect() {
    this.#held = undefined;
    this.#link.connect();
  }

  get isPlaying() {
    return this.game !== undefined && this.game.durationMs === undefined;
  }

  get canMove() {
    return this.#isOurTurn && this.#link.isOpen;
  }

  /** @param {string} [typedSeed] Good for one game: a seed that the server has seen is no protection. */
  play(typedSeed = '') {
    if (this.isPlaying || (this.#lastSent?.type === 'start' && !this.#awaitsOffer)) return;
    if (typedSeed || !this.#wish) this.#wish = { typedSeed };
    this.#startIfWished();
  }

  /** @param {Direction} direction */
  move(direction) {
    if (!this.game || !this.canMove) return;
    this.#isOurTurn = false;
    void this.#noteAndSend({ type: 'player_move', turn: this.game.view.turn, direction });
  }

  forfeit() {
    if (!this.#link.isOpen) this.#listener.onNotice('You can give up only while connected.');
    else if (this.isPlaying) void this.#noteAndSend({ type: 'forfeit' });
  }

  /** @param {() => void | Promise<void>} task */
  #inTurn(task) {
    this.#handling = this.#handling.then(task).catch((error) => this.#listener.onAlarm(causeOf(error)));
  }

  /** @param {import('./link.js').LinkStatus} status */
  #takeStatus(status) {
    clearTimeout(this.#retry);
    this.#held = undefined;
    this.#isOurTurn = this.#awaitsOffer = false;
    this.#listener.onStatus(status);
    if (status === 'online') this.#sayHello();
  }

  #sayHello() {
    this.#send({ type: 'hello', name: recall('name'), token: recall('token'), ticket: this.#ticket });
  }

  /**
   * @param {ServerMessage} message
   * @param {number} at
   */
  async #take(message, at) {
    if (message.type === 'welcome') return this.#takeWelcome(message);
    if (message.type === 'fairness_offer') return this.#takeOffer(message.offer, at);
    if (message.type === 'game_start') {
      this.#starting = { terms: await journal.noteStart(message, at), explored: message.explored };
      const failure = firstFailure(this.#starting.terms.checks);
      if (failure) this.#listener.onAlarm(sentence(failure.detail));
      return;
    }
    if (message.type.startsWith('game_')) void journal.note({ at, received: message });
    if (message.type === 'game_update') this.#takeView(message);
    if (message.type === 'game_race' && this.game) this.game.racedHeight = message.height;
    if (message.type === 'game_event') this.#listener.onEvent(message.event);
    if (message.type === 'error') this.#takeRefusal(message);
    if (message.type === 'game_over') {
      if (message.gameId !== journal.openGameId() && (await journal.hasBegun()))
        throw new Error('The server sent the ending of another game than yours.');
      await this.#end(message.gameId, message.proof);
      this.#askForOffer();
    }
  }

  /** @param {Welcome} welcome */
  async #takeWelcome(welcome) {
    remember('token', welcome.token);
    this.#ticket = undefined;
    this.#welcome = welcome;
    // Also in a game: an offer in place of `in_game` is the only sign of an ending that was lost on the way.
    this.#askForOffer();
    await this.#holdToPin(welcome.serverKey);
  }

  /** @param {string} key */
  async #holdToPin(key) {
    const pinned = recall('serverKey');
    if (pinned !== undefined && pinned !== key) {
      this.#wish = undefined;
      await this.#listener.onKeyChange(pinned, key);
    }
    remember('serverKey', key);
  }

  #askForOffer() {
    if (this.#awaitsOffer) return;
    this.#awaitsOffer = true;
    const chosen = recall('generator');
    this.#send({
      type: 'fairness_offer_request',
      generator: this.#welcome?.generators.find((name) => name === chosen),
    });
  }

  /**
   * @param {Offer} offer
   * @param {number} at
   */
  async #takeOffer(offer, at) {
    this.#awaitsOffer = false;
    try {
      await this.#settleOpenGame();
    } catch (error) {
      if (!(error instanceof TryLater)) throw error;
      return this.#retryLater(error.message, RETRY_MS, () => this.#askForOffer());
    }
    await this.#holdToPin(offer.body.serverKey);
    const failure = firstFailure(await checkOffer(offer));
    if (failure) throw new Error(`No game was started: ${failure.detail}.`);
    this.#held = { offer, at, drawnSeed: randomSeed() };
    this.#listener.onOffer(offer, this.#held.drawnSeed, this.#welcome?.generators ?? []);
    this.#startIfWished();
  }

  /** The server has no game in play for us, so one that we hold open has ended or never began. */
  async #settleOpenGame() {
    const gameId = journal.openGameId();
    if (!gameId) {
      if (this.isPlaying) this.game = undefined; // Another tab has finished it.
      return;
    }
    if (!(await journal.hasBegun()) && gameId !== this.#welcome?.lastGameId) {
      journal.discard();
      return this.#listener.onNotice('The game didn’t start. The next one gets a new seed.');
    }
    try {
      const proof = await fetchProof(gameId);
      const { outcome } = proof.result.body.seats[0];
      void journal.note({ at: Date.now(), received: { type: 'game_over', gameId, outcome, proof } });
      await this.#end(gameId, proof);
    } catch (error) {
      if (error instanceof TryLater) throw error;
      journal.abandon();
      this.game = undefined;
      this.#listener.onAlarm(`The server has no result for your game ${gameId}. ${causeOf(error)}`);
    }
  }

  #startIfWished() {
    if (!this.#wish || !this.#held) return;
    const { offer, at, drawnSeed } = this.#held;
    journal.openWith(offer, at);
    void this.#noteAndSend({
      type: 'start',
      gameId: offer.body.gameId,
      clientSeed: this.#wish.typedSeed || drawnSeed,
    });
    this.#wish = this.#held = undefined;
  }

  /** @param {View} view */
  #takeView(view) {
    const before = this.#starting ? undefined : this.game?.view;
    if (this.#starting) this.game = new Game(this.#starting.terms, view, this.#starting.explored);
    else this.game?.see(view);
    this.#starting = this.#wish = undefined;
    this.#isOurTurn = true;
    if (this.game) this.#listener.onView(this.game, before);
  }

  /** @param {Refusal} refusal */
  #takeRefusal({ code, message, retryAfterMs }) {
    const refused = this.#lastSent;
    if (retryAfterMs !== undefined && refused) {
      this.#retryLater(message, retryAfterMs, () => this.#send(refused));
    } else if (code === 'bad_token') {
      remember('token', undefined);
      this.#sayHello();
    } else if (code === 'bad_ticket' && this.#ticket !== undefined && journal.openGameId()) {
      this.#ticket = undefined; // An old link mustn't keep a player from the game that their token holds.
      this.#sayHello();
    } else if (code === 'bad_ticket') {
      this.#listener.onNotice(message);
    } else if (code === 'in_game') {
      this.#awaitsOffer = false;
      if (!this.isPlaying) this.#askForOffer();
    } else if (code === 'blocked') {
      this.#isOurTurn = true;
    } else if (code !== 'no_game') {
      // Whatever we have got wrong, a new connection starts from what the server says.
      this.#retryLater(message, RETRY_MS, () => this.connect());
    }
  }

  /**
   * @param {string} why
   * @param {number} afterMs
   * @param {() => void} retry
   */
  #retryLater(why, afterMs, retry) {
    this.#listener.onNotice(`${why} Trying again…`);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(retry, afterMs);
  }

  /**
   * @param {string} gameId
   * @param {Proof} proof
   */
  async #end(gameId, proof) {
    clearTimeout(this.#retry);
    this.#isOurTurn = false;
    this.#wish = undefined;
    if (this.game) this.game.durationMs ??= proof.result.body.endedAt - proof.gameProof.body.startedAt;
    this.#listener.onEnding(await journal.close(gameId, proof));
  }

  /**
   * In that order: if the page closed between the two, the server would seem to have made the message up.
   * @param {ClientMessage} message
   */
  async #noteAndSend(message) {
    this.#lastSent = message;
    await journal.note({ at: Date.now(), sent: message });
    this.#send(message);
  }

  /** @param {ClientMessage} message */
  #send(message) {
    this.#lastSent = message;
    this.#link.send(message, this.game?.rules.moveCooldownMs);
  }
}
