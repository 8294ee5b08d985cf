import { migrateNotes } from './migration.js';

/** @import {RecordEntry} from '../shapes.js' */
/** @import {SavedGame} from './store.js' */

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('games', { keyPath: 'gameId' });
      request.result.createObjectStore('entries', { autoIncrement: true }).createIndex('gameId', 'gameId');
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Notes in `localStorage`, as `NAME.KEY`, and games and records in the IndexedDB database `NAME`. */
export class BrowserStore {
  #name;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  constructor(name = 'fairdelve') {
    this.#name = name;
    try {
      migrateNotes(this);
    } catch {
      // The browser blocks storage, or has none to spare. The next page tries again.
    }
  }

  /** @param {string} key */
  recall(key) {
    return localStorage.getItem(`${this.#name}.${key}`) ?? undefined;
  }

  /**
   * @param {string} key
   * @param {string | undefined} value
   */
  remember(key, value) {
    if (value === undefined) localStorage.removeItem(`${this.#name}.${key}`);
    else localStorage.setItem(`${this.#name}.${key}`, value);
  }

  /**
   * @param {string} gameId
   * @param {RecordEntry} entry
   */
  async addToRecord(gameId, entry) {
    await this.#transact('entries', 'readwrite', (store) => store.add({ gameId, entry }));
  }

  /**
   * @param {string} gameId
   * @returns {Promise<RecordEntry[]>}
   */
  async recordOf(gameId) {
    const rows = await this.#transact('entries', 'readonly', (store) => store.index('gameId').getAll(gameId));
    return rows.map(({ entry }) => entry);
  }

  /** @param {SavedGame} game */
  async saveGame(game) {
    await this.#transact('games', 'readwrite', (store) => store.put(game));
  }

  /** @returns {Promise<SavedGame[]>} */
  savedGames() {
    return this.#transact('games', 'readonly', (store) => store.getAll());
  }

  /** @param {string} gameId */
  async deleteGame(gameId) {
    await this.#transact('games', 'readwrite', (store) => store.delete(gameId));
    await this.#transact('entries', 'readwrite', (store) => {
      const request = store.index('gameId').getAllKeys(gameId);
      request.onsuccess = () => request.result.forEach((key) => store.delete(key));
      return request;
    });
  }

  /**
   * @template Answer
   * @param {'games' | 'entries'} name
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<Answer>} ask
   * @returns {Promise<Answer>}
   */
  async #transact(name, mode, ask) {
    this.#database ??= openDatabase(this.#name);
    const transaction = (await this.#database).transaction(name, mode);
    const request = ask(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
