import { dropSocket, openSocket } from '#platform';
import { Line } from './line.js';

/** @import {ServerMessage} from './shapes.js' */

/**
 * @typedef {object} LinkListener
 * @property {() => void} onConnecting
 * @property {(line: Line) => void} onOpen
 * @property {(message: ServerMessage, at: number) => void} onMessage All but refusals that name their request.
 * @property {(isTakenOver: boolean) => void} onClose Unless the seat was taken over, it will connect again.
 * @property {(error: unknown) => void} onUnreadable A message made no sense.
 */

const TAKEN_OVER = 4001;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const TO_CONNECT_MS = 9000;
/** A connection that has been quiet gets a ping, and is dead if it stays quiet. */
const CALM = { quietMs: 4000, patienceMs: 5000 };
const URGENT = { quietMs: 1000, patienceMs: 1750 };
/** A timer that is this late was held up, and so may a message have been. */
const HELD_UP_MS = 200;

/** A WebSocket that notices when it has died, and comes back by itself. */
export class Link {
  /** As the latest ping measured it. */
  roundTripMs = 0;
  #url;
  #clock;
  #listener;
  /** @type {{socket: ReturnType<typeof openSocket>, line?: Line} | undefined} */
  #connection;
  #pace = CALM;
  #retryMs = FIRST_RETRY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string} url
   * @param {import('./clock.js').Clock} clock
   * @param {LinkListener} listener
   */
  constructor(url, clock, listener) {
    this.#url = url;
    this.#clock = clock;
    this.#listener = listener;
  }

  /** Replaces the connection, if there is one. */
  connect() {
    this.close();
    const socket = openSocket(this.#url);
    this.#connection = { socket };
    this.#pace = CALM;
    this.#giveUpAfter(TO_CONNECT_MS);
    socket.onopen = () => {
      const line = new Line((text) => socket.send(text));
      this.#connection = { socket, line };
      this.#listen();
      this.#listener.onOpen(line);
    };
    socket.onmessage = ({ data }) => this.#take(data);
    socket.onclose = ({ code }) => this.#lose(code === TAKEN_OVER);
    this.#listener.onConnecting();
  }

  /**
   * A match goes on without the player, so there a dead connection must be noticed sooner.
   * @param {boolean} isUrgent
   */
  hurry(isUrgent) {
    this.#pace = isUrgent ? URGENT : CALM;
    if (isUrgent) this.#ping();
  }

  /** Until the next `connect`. */
  close() {
    clearTimeout(this.#timer);
    if (!this.#connection) return;
    const { socket, line } = this.#connection;
    this.#connection = undefined;
    line?.close();
    dropSocket(Object.assign(socket, { onopen: null, onmessage: null, onclose: null }));
  }

  /** @param {string} text */
  #take(text) {
    const at = this.#clock.now();
    this.#retryMs = FIRST_RETRY_MS;
    this.#listen();
    try {
      const message = JSON.parse(text);
      if (!this.#connection?.line?.take(message, at)) this.#listener.onMessage(message, at);
    } catch (error) {
      this.#listener.onUnreadable(error);
    }
  }

  #listen() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#ping();
      this.#giveUpAfter(Math.min(Math.max(this.#pace.patienceMs, 2 * this.roundTripMs), CALM.patienceMs));
    }, this.#pace.quietMs);
  }

  #ping() {
    const sentAt = performance.now();
    this.#connection?.line?.ask(
      { type: 'ping' },
      { onAnswer: () => (this.roundTripMs = performance.now() - sentAt) },
    );
  }

  /** @param {number} waitMs */
  #giveUpAfter(waitMs) {
    const dueAt = performance.now() + waitMs;
    this.#timer = setTimeout(() => {
      if (performance.now() - dueAt < HELD_UP_MS) this.#lose(false);
      else this.#timer = setTimeout(() => this.#lose(false), HELD_UP_MS);
    }, waitMs);
  }

  /** @param {boolean} isTakenOver */
  #lose(isTakenOver) {
    this.close();
    // Scattered, so that a restarted server doesn't get every player at once.
    if (!isTakenOver) this.#timer = setTimeout(() => this.connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#listener.onClose(isTakenOver);
  }
}
