/** @import {ServerKeys} from './shapes.js' */

/** The server's key, as it was first seen or last trusted. */
export class PinnedKey {
  #store;

  /** @param {import('./stores/store.js').Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @returns {ServerKeys | undefined} */
  get keys() {
    const serverKey = this.#store.recall('serverKey');
    return serverKey ? { serverKey, formerKeys: this.#store.recall('formerKeys')?.split(' ') } : undefined;
  }

  /** @param {ServerKeys} keys */
  trust({ serverKey, formerKeys }) {
    this.#store.remember('serverKey', serverKey);
    this.#store.remember('formerKeys', formerKeys?.join(' ') || undefined);
  }

  /**
   * Whether it may sign a new game.
   * @param {string} key
   */
  isCurrent(key) {
    return (this.keys?.serverKey ?? key) === key;
  }

  /**
   * Whether it may have signed a game. A former key may, on the word of a server that has or had the pinned one.
   * @param {string} key
   * @param {ServerKeys | undefined} server
   */
  isKnown(key, server = this.keys) {
    const { serverKey = '', formerKeys = [] } = server ?? {};
    return (
      this.isCurrent(key) ||
      (formerKeys.includes(key) && [serverKey, ...formerKeys].some((each) => this.isCurrent(each)))
    );
  }
}
