import { claimsIn } from './bets.js';
import { Refused } from './errors.js';
import { Link } from './link.js';

/** @import {Line} from './line.js' */
/** @import {Refusal, ServerKeys, ServerMessage, Welcome} from './shapes.js' */

/**
 * How the player stands with the server. From `offline` it goes on by itself. From the last four it needs a call.
 * @typedef {{name: 'connecting'}
 *   | {name: 'online'}
 *   | {name: 'offline'}
 *   | {name: 'elsewhere'}
 *   | {name: 'refused', refusal: Refused}
 *   | {name: 'keyChanged', pinned: string, shown: ServerKeys}
 *   | {name: 'closed'}} Connection
 */
/** @typedef {{playerId: string, name: string, isAccount: boolean}} Player */
/** @typedef {{ticket?: string, token?: string, playerId?: string}} Pass With none of them, a new guest. */

/**
 * @typedef {object} SessionListener
 * @property {(connection: Connection) => void} onConnection
 * @property {(message: ServerMessage, at: number) => void} onMessage
 * @property {(text: string) => void} onNotice
 * @property {(error: unknown) => void} onUnreadable
 */

/** One player's connection, over any number of sockets: who they are, and whether the server is the one they know. */
export class Session {
  /** @type {Connection} */
  connection = { name: 'closed' };
  /** @type {Welcome | undefined} The latest. */
  welcome;
  /** @type {Line | undefined} While online. */
  line;
  #parts;
  #listener;
  /** @type {Pass} */
  #pass;
  /** @type {string | undefined} Given before the server has said who the player is. */
  #firstName;
  /** @type {string | undefined} What this connection's server has been told. */
  #toldName;
  #hasBegunAGame = false;

  /**
   * @param {import('./parts.js').Parts} parts
   * @param {SessionListener} listener
   */
  constructor(parts, listener) {
    this.#parts = parts;
    this.#listener = listener;
    this.#pass = { playerId: parts.players.latest('player') };
    this.link = new Link(parts.api.socketUrl, parts.journal.clock, {
      onConnecting: () => this.#become({ name: 'connecting' }),
      onOpen: (line) => this.#sayHello(line),
      onClose: (isTakenOver) => this.#become({ name: isTakenOver ? 'elsewhere' : 'offline' }),
      onMessage: (message, at) => this.#take(message, at),
      onUnreadable: listener.onUnreadable,
    });
  }

  /** @returns {Player | undefined} */
  get player() {
    const { playerId } = this.#pass;
    if (playerId === undefined) return undefined;
    const { name = '', isAccount = false } = this.#parts.players.notesOn(playerId);
    return { playerId, name, isAccount };
  }

  /** @param {Pass} [pass] Without one, the player stays who they are. */
  connect(pass = this.#pass) {
    this.#pass = pass;
    this.link.connect();
  }

  /** @param {Connection} connection One from which it doesn't go on by itself. */
  stop(connection) {
    this.link.close();
    this.#become(connection);
  }

  /** @param {Refusal} refusal */
  turnAway(refusal) {
    this.stop({ name: 'refused', refusal: new Refused(refusal) });
  }

  /**
   * Stops, and returns false, if it isn't the pinned key.
   * @param {ServerKeys} shown
   */
  insistOnKey(shown) {
    const { pin } = this.#parts;
    if (pin.isCurrent(shown.serverKey)) return true;
    this.stop({ name: 'keyChanged', pinned: pin.keys?.serverKey ?? '', shown });
    return false;
  }

  /** @param {string} name */
  rename(name) {
    const { playerId } = this.#pass;
    if (playerId === undefined) this.#firstName = name;
    else this.#parts.players.update(playerId, { name, isNameNew: true });
  }

  /** The server takes a name only between games, and keeps it only for one who has begun a game. */
  tellName() {
    const { line, welcome } = this;
    if (!line || !welcome) return;
    const { players } = this.#parts;
    const { name = '', isNameNew } = players.notesOn(welcome.playerId);
    if (!isNameNew || name === this.#toldName) return;
    this.#toldName = name;
    line.ask(
      { type: 'rename', name },
      {
        onAnswer: () => this.#hasBegunAGame && this.#noteNameKept(name),
        onRefusal: ({ message }) => {
          this.#toldName = undefined;
          this.#listener.onNotice(`The name wasn’t changed yet. ${message}`);
        },
      },
    );
  }

  noteGameBegun() {
    this.#hasBegunAGame = true;
    this.#noteNameKept(this.#toldName);
  }

  /**
   * From then on the server's word counts, since another device may change it.
   * @param {string} [name]
   */
  #noteNameKept(name) {
    const { player } = this;
    if (player && player.name === name) this.#parts.players.update(player.playerId, { isNameNew: false });
  }

  /** @param {Line} line */
  #sayHello(line) {
    const { ticket, token, playerId } = this.#pass;
    // Another tab may have had a newer ticket.
    const { token: stored, isAccount } = playerId ? this.#parts.players.notesOn(playerId) : {};
    if (isAccount && !stored)
      return this.turnAway({
        type: 'error',
        code: 'bad_token',
        message: 'Another account has signed in on this device.',
      });
    line.ask(
      { type: 'hello', ticket, token: stored ?? token },
      {
        after: this.#parts.journal.beginStint(),
        onAnswer: (answer) => answer.type === 'welcome' && this.#takeWelcome(answer, line),
        onDelay: ({ message }) => this.#listener.onNotice(`${message} Trying again…`),
        onRefusal: (refusal) => this.#takeRejection(refusal, line),
      },
    );
  }

  /**
   * @param {Welcome} welcome
   * @param {Line} line
   */
  #takeWelcome(welcome, line) {
    const { players, pin, journal } = this.#parts;
    const { playerId, token, serverKey, formerKeys } = welcome;
    const pass = this.#pass;
    if (!this.insistOnKey({ serverKey, formerKeys })) return;
    pin.trust(welcome);
    journal.noteWelcome();
    const isHandedToken = pass.token !== undefined && pass.playerId === undefined;
    // A tab that only reconnects mustn't undo a later sign-in in another.
    const isReturn = pass.token !== undefined && pass.playerId === playerId && players.latest('player');
    if (isReturn) players.update(playerId, { token });
    else
      players.admit(
        playerId,
        token,
        pass.ticket ? { isAccount: true, signedInAt: Date.now() } : isHandedToken ? { isShared: true } : {},
      );
    this.#pass = { playerId, token };

    // The server keeps no name for one who has begun no game, so it is told again after a drop.
    this.#firstName ??= claimsIn(pass.ticket ?? '')?.playerName ?? undefined;
    if (this.#firstName !== undefined) this.rename(this.#firstName);
    this.#firstName = undefined;
    this.#toldName = welcome.name ?? '';
    this.#hasBegunAGame = false;
    if (welcome.lastGameId) this.noteGameBegun();
    if (!players.notesOn(playerId).isNameNew) players.update(playerId, { name: this.#toldName });
    this.welcome = welcome;
    this.line = line;
    this.#become({ name: 'online' });
  }

  /**
   * @param {Refusal} refusal
   * @param {Line} line
   */
  #takeRejection(refusal, line) {
    const { players } = this.#parts;
    const { ticket, playerId } = this.#pass;
    const holder = ticket && claimsIn(ticket)?.sub;
    const notes = playerId === undefined ? undefined : players.notesOn(playerId);
    if (holder && holder === players.latest('account')) {
      // An old link mustn't keep a player from the game that their token holds.
      this.#pass = { playerId: holder };
    } else if (refusal.code === 'bad_token' && notes && !notes.isAccount && !notes.isShared) {
      this.#firstName = notes.name;
      this.#pass = {};
    } else {
      return this.turnAway(refusal);
    }
    this.#sayHello(line);
  }

  /**
   * @param {ServerMessage} message
   * @param {number} at
   */
  #take(message, at) {
    if (message.type === 'welcome' && message.resumes === undefined) {
      this.turnAway({ type: 'error', code: 'old_server', message: 'The server is older than this client.' });
    } else if (message.type === 'welcome') {
      // In a cluster it comes again from a node with another key.
      this.insistOnKey({ serverKey: message.serverKey, formerKeys: message.formerKeys });
    } else if (this.line) {
      this.#listener.onMessage(message, at);
    }
  }

  /** @param {Connection} connection */
  #become(connection) {
    if (connection.name !== 'online') this.line = undefined;
    this.connection = connection;
    this.#listener.onConnection(connection);
  }
}
