import { NextBet, betIn } from './bets.js';
import { Emitter } from './emitter.js';
import { Endings } from './endings.js';
import { Interrupted, Unfair, causeOf } from './errors.js';
import { partsFor } from './parts.js';
import { hasBegun, isOfSoloGame } from './record.js';
import { Session } from './session.js';
import { playersOf } from './statements.js';
import { MemoryStore } from './stores/store.js';
import { Table } from './table.js';
import { Wish } from './wish.js';

/** @import {OwnGame} from './own_game.js' */
/** @import {Connection} from './session.js' */
/** @import {Invite, Join, ServerMessage} from './shapes.js' */
/** @import {SavedGame, Store} from './stores/store.js' */
/** @import {State} from './table.js' */

/**
 * @typedef {object} ClientOptions
 * @property {import('./verifier/verifier.js').Verifier} verifier
 * @property {Store} [store] By default nothing outlasts the client.
 * @property {string} [serverKey] The key that the server must have. By default, the first that the store saw.
 */

/**
 * @typedef {{
 *   connection: [connection: Connection],
 *   state: [state: State],
 *   game: [game: OwnGame],
 *   ending: [game: SavedGame, wasLeft: boolean],
 *   invites: [invites: Invite[]],
 *   bet: [bet: import('./bets.js').HeldBet | undefined],
 *   notice: [text: string],
 *   alarm: [text: string],
 * }} ClientEvents A notice passes. An alarm means that the server has done what an honest one doesn't.
 */

const MOST_TEXT_BYTES = 128;
/** Half of a token's life. */
const RENEW_TOKEN_AFTER_MS = 6 * 3_600_000;

/** @type {Record<string, string>} */
const INTERRUPTIONS = {
  elsewhere: 'Another tab or device has taken the seat.',
  keyChanged: 'The server’s key isn’t the one that is trusted.',
  closed: 'The client was closed.',
};

/**
 * What is wrong with a name or a seed, if anything is.
 * @param {string} text
 */
export function faultInText(text) {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > MOST_TEXT_BYTES) return `That is ${bytes} bytes, and at most ${MOST_TEXT_BYTES} fit.`;
  return /[\p{Cc}\p{Cs}]/u.test(text) ? 'Control characters can’t be used.' : undefined;
}

/**
 * @param {string} what
 * @param {string} text
 */
function insistOnText(what, text) {
  const fault = faultInText(text);
  if (fault) throw new TypeError(`Bad ${what}. ${fault}`);
}

/**
 * Why nothing more will come over a connection, if that is so.
 * @param {Connection} connection
 */
export function troubleWith(connection) {
  if (connection.name === 'refused') return connection.refusal;
  return connection.name in INTERRUPTIONS ? new Interrupted(INTERRUPTIONS[connection.name]) : undefined;
}

/**
 * One player of one server. It keeps the record, comes back after a drop, and has every game verified.
 * @extends {Emitter<ClientEvents>}
 */
export class Client extends Emitter {
  /** @type {Invite[]} Calls for a rematch that still stand. */
  invites = [];
  #parts;
  #session;
  #table;
  #endings;
  #nextBet = new NextBet((bet) => this.emit('bet', bet));
  /** @type {Map<string, OwnGame>} Those that have no ending in the store yet. */
  #unsettled = new Map();
  /** @type {Set<string>} Cancelled matches in whose place the player gets another. */
  #replaced = new Set();
  /** @type {string | undefined} Whose records this client has written since it last caught up. */
  #caughtUpFor;

  /**
   * Nothing happens before `connect`.
   * @param {string} address
   * @param {ClientOptions} options
   */
  constructor(address, { verifier, store = new MemoryStore(), serverKey }) {
    super();
    this.#parts = partsFor(address, store, verifier);
    this.api = this.#parts.api;
    this.archive = this.#parts.archive;
    if (serverKey) this.#parts.pin.trust({ serverKey: serverKey.trim().toLowerCase() });
    /** @type {(text: string) => void} */
    const onNotice = (text) => this.emit('notice', text);
    /** @type {(text: string) => void} */
    const onAlarm = (text) => this.emit('alarm', text);
    /** @type {(error: unknown) => void} */
    const onUnreadable = (error) =>
      onAlarm(`The server sent a message that can’t be read: ${causeOf(error)}.`);

    this.#session = new Session(this.#parts, {
      onConnection: (connection) => this.#takeConnection(connection),
      onMessage: (message, at) => this.#take(message, at),
      onNotice,
      onUnreadable,
    });
    this.#endings = new Endings(this.#parts, {
      onEnding: (saved, wasLeft) => this.#takeEnding(saved, wasLeft),
      onFetched: (gameId) => this.#table.noteEnded(gameId),
      onLost: (gameId, why) => {
        this.#unsettled.get(gameId)?.interrupt(new Unfair(why));
        this.#unsettled.delete(gameId);
        onAlarm(why);
      },
      onNotice,
      onAlarm,
    });
    this.#table = new Table(this.#parts, this.#session, this.#nextBet, {
      onState: (state) => this.emit('state', state),
      onGame: (game) => {
        this.#unsettled.set(game.id, game);
        this.#session.noteGameBegun();
        this.#setInvites([]);
        this.emit('game', game);
      },
      onGameOver: (message, at, isReplaced) => {
        if (isReplaced) this.#replaced.add(message.gameId);
        return this.#endings.keep(message, this.#playerId, at).catch(onUnreadable);
      },
      onLeft: (gameId) => {
        this.#parts.journal.games.put({ gameId, playerId: this.#playerId, wasLeft: true });
        void this.#endings.seek(gameId, this.#playerId);
      },
      onNotice,
      onAlarm,
    });
  }

  get connection() {
    return this.#session.connection;
  }

  get state() {
    return this.#table.state;
  }

  /** Whether the player is online, and in no game or queue. */
  get isFree() {
    return this.#table.isFree;
  }

  /** The server's latest greeting, with the generators and modes on offer. */
  get welcome() {
    return this.#session.welcome;
  }

  /** Nothing until the server has taken a new guest or a ticket. */
  get player() {
    return this.#session.player;
  }

  /** The latest game, also after its end. */
  get game() {
    return this.#table.game;
  }

  /** Also if that game was played before this client began, or on another device. */
  get lastGameId() {
    return this.#table.lastGameId;
  }

  /** What the next game is played for. Without it, that game is free. */
  get bet() {
    return this.#nextBet.held;
  }

  /** The account that last came with a ticket, which `connectAsAccount` goes back to. */
  get accountId() {
    return this.#parts.players.latest('account');
  }

  /**
   * Connects, or takes the seat back from another device. With neither a ticket nor a token, the player stays who
   * they are, which at first is the store's latest player or a new guest.
   * @param {{ticket?: string, token?: string}} [pass]
   */
  connect({ ticket, token } = {}) {
    if (ticket !== undefined) this.#nextBet.hold(betIn(ticket));
    this.#session.connect(ticket === undefined && token === undefined ? undefined : { ticket, token });
  }

  connectAsGuest() {
    this.#session.connect({ playerId: this.#parts.players.latest('guest') });
  }

  connectAsAccount() {
    if (!this.accountId) throw new Error('No account has signed in with this store.');
    this.#session.connect({ playerId: this.accountId });
  }

  /**
   * The next game that is asked for is played for this ticket's bet, as it is after `connect` with one.
   * @param {string} [ticket] Without one, that game is free.
   */
  holdBet(ticket) {
    const bet = ticket === undefined ? undefined : betIn(ticket);
    if (ticket !== undefined && !bet) throw new TypeError('That ticket holds no bet.');
    if (bet && this.player && bet.playerId !== this.player.playerId)
      throw new TypeError('That ticket is another player’s.');
    // A token that ran out in mid-game would cost the stake at the first drop.
    const { signedInAt = 0 } = this.#parts.players.notesOn(this.#playerId);
    if (bet && this.isFree && Date.now() - signedInAt > RENEW_TOKEN_AFTER_MS) this.connect({ ticket });
    else this.#nextBet.hold(bet);
  }

  /** Goes on after `keyChanged`, with the new key pinned. */
  trustKey() {
    const { connection } = this;
    if (connection.name !== 'keyChanged') return;
    this.#parts.pin.trust(connection.shown);
    this.connect();
  }

  /** A token with which another client plays as this player. This one's records then allow for play elsewhere. */
  shareToken() {
    this.#parts.players.update(this.#playerId, { isShared: true });
    return this.welcome?.token;
  }

  /** A game in play goes on, and a client with the same store resumes it. */
  close() {
    this.#parts.journal.clock.now(); // A last look, so that the next client learns of a clock that was set.
    this.#session.stop({ name: 'closed' });
  }

  /**
   * It counts at once, or after the game in play.
   * @param {string} name Empty for none.
   */
  rename(name) {
    insistOnText('name', name);
    this.#session.rename(name);
    if (this.isFree || this.state.name === 'queued') this.#session.tellName();
  }

  /**
   * Holds an offer between games, to show its rules.
   * @param {string} [generator]
   */
  preview(generator) {
    this.#table.preview(generator);
  }

  /**
   * Starts a solo game. Like `join` and `rematch`, it gives the game in play if there is one. For a player who is
   * out of a match, it waits until that ends or is left.
   * @param {{generator?: string, seed?: string}} [terms] By default the seed is random. A chosen one serves once.
   */
  async play({ generator, seed } = {}) {
    insistOnText('seed', seed ?? '');
    return this.#want(new Wish({ generator, seed: seed || undefined }));
  }

  /**
   * Waits in a public queue, or in the room with that code.
   * @param {Omit<Join, 'type'>} terms A room with `hold` starts only when its host calls `startRoom`.
   */
  join(terms) {
    return this.#want(new Wish({ request: { ...terms, type: 'match_join' } }));
  }

  /** @param {string} [gameId] The player's latest match. */
  rematch(gameId = this.lastGameId ?? '') {
    return this.#want(new Wish({ request: { type: 'match_rematch', gameId } }));
  }

  startRoom() {
    this.#table.startRoom();
  }

  /** Leaves a queue, or a match in which the player is out. That match's ending is fetched once it has one. */
  leave() {
    this.#table.leave();
  }

  /** The player's finished games, the latest first. */
  async games() {
    const games = await this.archive.games();
    return games.filter(({ playerId, proof, seat = 0 }) =>
      this.#isOwn(playerId ?? playersOf(proof)[seat]?.playerId),
    );
  }

  /** The games in the store that have no ending yet, each with whether it is this player's. */
  openGames() {
    const { journal, players } = this.#parts;
    return journal.games.all().map(({ gameId, playerId, wasLeft = false }) => ({
      gameId,
      wasLeft,
      isOwn: this.#isOwn(playerId),
      isGuests: players.isSamePerson(undefined, playerId),
    }));
  }

  get #playerId() {
    return this.welcome?.playerId ?? '';
  }

  /** @param {string} playerId */
  #isOwn(playerId) {
    return this.#parts.players.isSamePerson(this.player?.playerId, playerId);
  }

  /** @param {Wish} wish */
  #want(wish) {
    const trouble = troubleWith(this.connection);
    if (trouble) wish.deny(trouble);
    else this.#table.want(wish);
    return wish.game;
  }

  /** @param {Connection} connection */
  #takeConnection(connection) {
    const trouble = troubleWith(connection);
    if (trouble) this.#table.deny(trouble);
    for (const game of this.#unsettled.values()) game.interrupt(trouble);
    this.#endings.stop();
    this.#setInvites([]);
    if (connection.name !== 'online') {
      this.#parts.journal.handOver();
      this.#table.goOffline();
    }
    // Anyone may fetch an ending, also with a token that has run out.
    if (connection.name === 'online' || (connection.name === 'refused' && this.player)) {
      const mayHaveMissed = this.#takePlayer();
      const caughtUp = this.#catchUp(mayHaveMissed);
      if (connection.name === 'online') this.#table.goOnline(caughtUp, mayHaveMissed);
    }
    this.emit('connection', connection);
  }

  /**
   * Lets go of the games of whoever played before.
   * @returns {boolean} Whether this player's records may have missed something.
   */
  #takePlayer() {
    const { playerId = '' } = this.player ?? {};
    const before = this.#caughtUpFor;
    const isSamePerson = before !== undefined && this.#isOwn(before);
    this.#caughtUpFor = playerId;
    if (before !== playerId) {
      this.#table.game?.part();
      this.#table.game = undefined;
    }
    if (!isSamePerson) {
      for (const game of this.#unsettled.values())
        game.interrupt(new Interrupted('Another player has signed in.'));
      this.#unsettled.clear();
    }
    // A server can break a connection or forget a guest at will, so that alone excuses nothing. It takes another
    // device that could have played, or a record that may have lost its last entries.
    const { isAccount = false, isShared = false } = this.#parts.players.notesOn(playerId);
    return isAccount || isShared || !isSamePerson || !this.archive.isAllStored;
  }

  /**
   * Notes the return in each open record, and seeks the endings that the server won't send.
   * @param {boolean} mayHaveMissed
   * @returns {Promise<unknown> | undefined} The first try for the latest game's, unless the server resumes that.
   */
  #catchUp(mayHaveMissed) {
    const { journal } = this.#parts;
    const { playerId = '' } = this.player ?? {};
    const welcome = this.connection.name === 'online' ? this.welcome : undefined;
    const open = journal.games.all().filter((game) => this.#isOwn(game.playerId));
    for (const { gameId } of open) {
      if (mayHaveMissed) journal.noteGap(gameId);
      journal.noteReceived(gameId, { type: 'welcome' });
    }
    // Another tab may have closed the record of the game that this one shows.
    const { game } = this;
    const shown = game && this.#unsettled.has(game.id) ? [game.id] : [];
    const tries = [...new Set([...open.map(({ gameId }) => gameId), ...shown])].map(async (gameId) => {
      const isLatest = gameId === welcome?.lastGameId;
      if (isLatest && welcome.resumes) return;
      const { connection } = this;
      const record = await journal.recordOf(gameId);
      if (this.connection !== connection) return;
      // A solo game that the server doesn't resume for its player must be over.
      const isOver = journal.games.find(gameId)?.playerId === welcome?.playerId && isOfSoloGame(record);
      if (isLatest) await this.#endings.seek(gameId, playerId, isOver);
      else if (hasBegun(record)) void this.#endings.seek(gameId, playerId, isOver);
      else if (welcome && !journal.mayBeOutdated) journal.discard(gameId);
    });
    return welcome?.resumes ? undefined : Promise.all(tries);
  }

  /**
   * @param {ServerMessage} message
   * @param {number} at
   */
  #take(message, at) {
    if (message.type !== 'match_invite' && message.type !== 'match_invite_withdrawn')
      return this.#table.take(message, at);
    const others = this.invites.filter(({ playerId }) => playerId !== message.playerId);
    const stands = message.type === 'match_invite' && message.gameId === this.lastGameId;
    this.#setInvites(stands ? [...others, message] : others);
  }

  /**
   * @param {SavedGame} saved
   * @param {boolean} wasLeft
   */
  #takeEnding(saved, wasLeft) {
    this.#nextBet.dropIfIn(saved.proof.roster);
    const game = this.#unsettled.get(saved.gameId);
    this.#unsettled.delete(saved.gameId);
    game?.finish(saved.proof);
    game?.learn({ saved });
    if (!this.#replaced.delete(saved.gameId)) this.emit('ending', saved, wasLeft);
  }

  /** @param {Invite[]} invites */
  #setInvites(invites) {
    if (invites.length + this.invites.length === 0) return;
    this.invites = invites;
    this.emit('invites', invites);
  }
}
