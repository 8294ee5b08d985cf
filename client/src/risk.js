/** A game's time at risk, counted on by the client's clock from the server's last word on it. */
export class Risk {
  #exposedMs;
  #risesAt;
  #heldFrom = Infinity;
  #clock;

  /**
   * @param {{exposedMs?: number, risesInMs?: number}} word
   * @param {number} at When it came.
   * @param {import('./clock.js').Clock} clock
   */
  constructor({ exposedMs = 0, risesInMs = 0 }, at, clock) {
    this.#clock = clock;
    this.#exposedMs = exposedMs;
    this.#risesAt = at + risesInMs;
  }

  get isHeld() {
    return this.#heldFrom < Infinity;
  }

  /** Out of touch, a client can't know whether the time counts, so it promises no more. */
  hold() {
    this.#heldFrom = Math.min(this.#heldFrom, this.#clock.now());
  }

  get ms() {
    return this.#exposedMs + Math.max(0, Math.min(this.#clock.now(), this.#heldFrom) - this.#risesAt);
  }

  /** What is left of the grace time, or of safe time. */
  get safeForMs() {
    return Math.max(0, this.#risesAt - this.#clock.now());
  }
}
