/** @import {Person, Proof, RecordEntry} from '../shapes.js' */

/**
 * @typedef {object} SavedGame A finished game.
 * @property {string} gameId
 * @property {number} savedAt
 * @property {string} [playerId]
 * @property {string} [name]
 * @property {string} key The one that must have signed it.
 * @property {Proof} proof
 * @property {import('../checks.js').Check[]} checks Empty until it has a verdict.
 * @property {boolean} [ranOutOfTurns]
 * @property {number} [seat]
 * @property {Person[]} [players] Of a match that began.
 */

/**
 * @typedef {object} Store Where a client keeps what must outlast it. One store serves one server. It holds tokens,
 *   and the seeds of games that haven't begun. Any of its functions may fail.
 * @property {(key: string) => string | undefined} recall
 * @property {(key: string, value: string | undefined) => void} remember
 * @property {(gameId: string, entry: RecordEntry) => Promise<void>} addToRecord It settles once the entry is kept.
 * @property {(gameId: string) => Promise<RecordEntry[]>} recordOf In the order in which they were added.
 * @property {(game: SavedGame) => Promise<void>} saveGame In place of one with that id.
 * @property {() => Promise<SavedGame[]>} savedGames
 * @property {(gameId: string) => Promise<void>} deleteGame With its record.
 */

/**
 * Lasts as long as the program.
 * @implements {Store}
 */
export class MemoryStore {
  /** @type {Map<string, string | undefined>} */
  #notes = new Map();
  /** @type {Map<string, RecordEntry[]>} */
  #records = new Map();
  /** @type {Map<string, SavedGame>} */
  #games = new Map();

  /** @param {string} key */
  recall(key) {
    return this.#notes.get(key);
  }

  /**
   * @param {string} key
   * @param {string | undefined} value
   */
  remember(key, value) {
    this.#notes.set(key, value);
  }

  /**
   * @param {string} gameId
   * @param {RecordEntry} entry
   */
  async addToRecord(gameId, entry) {
    if (!this.#records.has(gameId)) this.#records.set(gameId, []);
    this.#records.get(gameId)?.push(entry);
  }

  /** @param {string} gameId */
  async recordOf(gameId) {
    return [...(this.#records.get(gameId) ?? [])];
  }

  /** @param {SavedGame} game */
  async saveGame(game) {
    this.#games.set(game.gameId, game);
  }

  async savedGames() {
    return [...this.#games.values()];
  }

  /** @param {string} gameId */
  async deleteGame(gameId) {
    this.#records.delete(gameId);
    this.#games.delete(gameId);
  }
}
