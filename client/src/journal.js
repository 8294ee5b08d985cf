import { Clock } from './clock.js';
import { OpenGames } from './open_games.js';
import { readRecord, receivedIn } from './record.js';

/** @import {ClientMessage, Offer, RecordEntry} from './shapes.js' */
/** @import {StoredEntry} from './stints.js' */

/** Writes the player's own account of each game, from its offer to its ending. */
export class Journal {
  #store;
  #stint = 0;
  /** @type {string | undefined} The store names the stint that was last welcomed. This is what it should name. */
  #lastWelcomed;

  /** @param {import('./stores/safe_store.js').SafeStore} store */
  constructor(store) {
    this.#store = store;
    this.games = new OpenGames(store);
    // While a record is open, its time goes on from the last client's.
    if (this.games.all().length === 0) store.remember('clockLead', undefined);
    this.clock = new Clock(Number(store.recall('clockLead')) || 0, (ms) =>
      store.remember('clockLead', `${ms}`),
    );
  }

  /** For each new connection. Send its `hello` only once this has settled. */
  beginStint() {
    this.#stint = Math.random();
    this.#lastWelcomed = this.#store.recall('stint');
    /** @type {StoredEntry} */
    const mark = { at: this.clock.now(), stint: this.#stint, isHello: true };
    return Promise.all(this.games.all().map(({ gameId }) => this.#store.addToRecord(gameId, mark)));
  }

  /** Tells the other tabs that this one has been seated. */
  noteWelcome() {
    if (!this.mayBeOutdated) this.#lastWelcomed = `${this.#stint}`;
    this.#store.remember('stint', `${this.#stint}`);
  }

  /** Another client may go on from here, and must know which records it can't rely on. */
  handOver() {
    this.#store.noteSpills();
  }

  /** Whether another tab was welcomed since this one's `hello`. The store may then know more than this one is told. */
  get mayBeOutdated() {
    return this.#store.recall('stint') !== this.#lastWelcomed;
  }

  /**
   * @param {{offer: Offer, at: number}} offered
   * @param {string} playerId
   * @param {string} seed
   * @param {import('./shapes.js').Bet} [bet] As the server has confirmed it.
   */
  open({ offer, at }, playerId, seed, bet) {
    const { gameId } = offer.body;
    this.games.put({ gameId, playerId, seed });
    void this.#add(gameId, { at, gap: false });
    this.noteReceived(gameId, { type: 'fairness_offer', offer }, at);
    if (!bet) return;
    const { id, amount, currency } = bet;
    this.noteReceived(gameId, { type: 'bet_ready', bet: { id, amount, currency } }, at);
  }

  /**
   * For a game that the server says is the player's. It may have begun on another device.
   * @param {string} gameId
   * @param {string} playerId
   */
  adopt(gameId, playerId) {
    if (this.games.find(gameId)) return;
    this.games.put({ gameId, playerId });
    this.noteGap(gameId);
    // The news of it may be old, and another tab may have seen it end.
    void this.recordOf(gameId).then((record) => {
      if (receivedIn(record, 'game_over').length > 0) this.games.remove(gameId);
    });
  }

  /**
   * The record may have missed something here.
   * @param {string} gameId
   */
  noteGap(gameId) {
    void this.#add(gameId, { at: this.clock.now(), gap: true });
  }

  /**
   * @template {{type: string}} Message
   * @param {string} gameId
   * @param {Message} received
   * @param {number} [at]
   */
  noteReceived(gameId, received, at = this.clock.now()) {
    void this.#add(gameId, { at, received });
  }

  /**
   * Send it only once this has settled. After a crash between the two, the server would seem to have made it up.
   * @param {string} gameId
   * @param {ClientMessage} sent
   */
  noteSent(gameId, sent) {
    return this.#add(gameId, { at: this.clock.now(), sent });
  }

  /** @param {string} gameId */
  read(gameId) {
    return readRecord(this.#store, gameId);
  }

  /** @param {string} gameId */
  async recordOf(gameId) {
    return (await this.read(gameId)).record;
  }

  /**
   * For a game that never began.
   * @param {string} gameId
   */
  discard(gameId) {
    this.games.remove(gameId);
    void this.#store.deleteGame(gameId);
  }

  /**
   * @param {string} gameId
   * @param {RecordEntry} entry
   */
  #add(gameId, entry) {
    const leap = this.clock.takeLeaps(entry.at);
    /** @type {StoredEntry} */
    const stored = { ...entry, ...(leap > 0 && { leap }), stint: this.#stint };
    return this.#store.addToRecord(gameId, stored);
  }
}
