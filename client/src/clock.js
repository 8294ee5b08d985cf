/** Less is drift, or the coarse timers of a browser that guards its privacy. */
const LEAST_STEP_MS = 250;

/**
 * The time of a game and of its record. The system's clock can be set, and the steady one stops while the machine
 * sleeps. So this one follows the steady clock, leaps forward with the system's, and never goes back.
 */
export class Clock {
  /** How far the system's clock was ahead of the steady one, when that last changed. */
  #systemAheadMs = Date.now() - performance.now();
  #aheadMs;
  /** @type {{at: number, ms: number}[]} */
  #leaps = [];
  #onLead;

  /**
   * @param {number} [leadMs] How far an earlier clock, whose records are still open, was ahead of the system's.
   * @param {(leadMs: number) => void} [onLead] Told when the system's clock has been set back.
   */
  constructor(leadMs = 0, onLead = undefined) {
    this.#aheadMs = this.#systemAheadMs + leadMs;
    this.#onLead = onLead;
  }

  now() {
    const steadyMs = performance.now();
    const stepMs = Date.now() - steadyMs - this.#systemAheadMs;
    if (Math.abs(stepMs) >= LEAST_STEP_MS) this.#systemAheadMs += stepMs;
    if (stepMs >= LEAST_STEP_MS) {
      this.#aheadMs += stepMs;
      this.#leaps.push({ at: Math.floor(steadyMs + this.#aheadMs), ms: Math.round(stepMs) });
    }
    if (stepMs <= -LEAST_STEP_MS) this.#onLead?.(Math.round(this.#aheadMs - this.#systemAheadMs));
    return Math.floor(steadyMs + this.#aheadMs);
  }

  /**
   * How far it has leapt up to that time, since the last call. That was sleep, or no time at all.
   * @param {number} until
   */
  takeLeaps(until) {
    const taken = this.#leaps.filter(({ at }) => at <= until);
    this.#leaps = this.#leaps.slice(taken.length);
    return taken.reduce((sum, { ms }) => sum + ms, 0);
  }
}
