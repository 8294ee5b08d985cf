/** @template {Record<string, unknown[]>} Events The arguments of each event, by its name. */
export class Emitter {
  /** @type {Map<keyof Events, Set<Function>>} */
  #listeners = new Map();

  /**
   * Returns a function that stops the listening.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(...values: Events[Name]) => unknown} listener
   * @returns {() => void}
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * @protected
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} values
   */
  emit(name, ...values) {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(...values);
      } catch (error) {
        // A listener's fault is reported as uncaught. Here it would pass for the server's.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
