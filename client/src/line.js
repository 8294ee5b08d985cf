/** @import {ClientMessage, Refusal, ServerMessage} from './shapes.js' */

/**
 * @typedef {object} Asking
 * @property {Promise<unknown>} [after] It isn't sent before this has settled.
 * @property {(answer: ServerMessage, at: number) => void} [onAnswer]
 * @property {(refusal: Refusal) => void} [onRefusal]
 * @property {(refusal: Refusal) => void} [onDelay] The server has put it off, and it will be sent again.
 * @property {number} [longestDelayMs] A longer one counts as a refusal.
 */

/** The requests on one connection. Each has an id, by which its answer or refusal finds it. */
export class Line {
  /** @type {Map<unknown, Asking & {text: string, retry?: ReturnType<typeof setTimeout>}>} */
  #requests = new Map();
  #lastId = 0;
  #isOpen = true;
  #send;

  /** @param {(text: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Returns a function that stops the waiting. It can't take the message back.
   * @param {ClientMessage} message
   * @param {Asking} [asking]
   */
  ask(message, asking = {}) {
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...message, id });
    const send = () => this.#isOpen && this.#send(text);
    this.#requests.set(id, { ...asking, text });
    if (asking.after) void asking.after.then(send);
    else send();
    return () => this.#forget(id);
  }

  /**
   * Returns whether that is all there is to do about the message.
   * @param {ServerMessage & {id?: unknown}} message
   * @param {number} at
   */
  take(message, at) {
    const request = this.#requests.get(message.id);
    if (!request) return message.type === 'error' && message.id !== undefined;
    const { onAnswer, onRefusal, onDelay, longestDelayMs = Infinity } = request;
    if (message.type !== 'error') {
      this.#forget(message.id);
      onAnswer?.(message, at);
    } else if (onDelay && message.retryAfterMs !== undefined && message.retryAfterMs <= longestDelayMs) {
      request.retry = setTimeout(() => this.#send(request.text), message.retryAfterMs);
      onDelay(message);
    } else {
      this.#forget(message.id);
      onRefusal?.(message);
    }
    return message.type === 'error' || !this.#isOpen;
  }

  close() {
    this.#isOpen = false;
    for (const id of this.#requests.keys()) this.#forget(id);
  }

  /** @param {unknown} id */
  #forget(id) {
    clearTimeout(this.#requests.get(id)?.retry);
    this.#requests.delete(id);
  }
}
