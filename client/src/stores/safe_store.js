import { MemoryStore } from './store.js';

/** @import {RecordEntry} from '../shapes.js' */
/** @import {StoredEntry} from '../stints.js' */
/** @import {SavedGame, Store} from './store.js' */

/**
 * The note that says whose memory holds the rest of a game's record.
 * @param {string} gameId
 */
function spillKey(gameId) {
  return `spilled.${gameId}`;
}

/**
 * Uses a store one step at a time, so that a record never has a hole. What that store refuses is kept in memory,
 * so a game goes on.
 */
export class SafeStore {
  /** Whether something has had to be kept in memory. */
  hasFailed = false;
  #id = `${Math.random()}`;
  #store;
  #spare = new MemoryStore();
  /** @type {Map<string, string | undefined>} */
  #spareNotes = new Map();
  /** @type {Map<string, number>} The games whose records go on in the spare, and after how many entries. */
  #spilled = new Map();
  /** @type {Set<string>} Those of them that the store doesn't know of yet. */
  #unnoted = new Set();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {Store} store */
  static of(store) {
    return store instanceof SafeStore ? store : new SafeStore(store);
  }

  /** @param {string} key */
  recall(key) {
    try {
      return this.#spareNotes.has(key) ? this.#spareNotes.get(key) : this.#store.recall(key);
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {string | undefined} value
   */
  remember(key, value) {
    try {
      this.#store.remember(key, value);
      this.#spareNotes.delete(key);
    } catch {
      this.#spareNotes.set(key, value);
    }
  }

  /**
   * @param {string} gameId
   * @param {RecordEntry} entry
   */
  addToRecord(gameId, entry) {
    return this.#inTurn(
      () => {
        if (!this.#spilled.has(gameId)) return this.#store.addToRecord(gameId, entry);
        this.noteSpills();
        return this.#spare.addToRecord(gameId, entry);
      },
      async () => {
        this.hasFailed = true;
        /** @type {RecordEntry[] | undefined} */
        let stored;
        try {
          stored = await this.#store.recordOf(gameId);
        } catch {
          // All that it holds then counts as earlier.
        }
        // A record that has its ending is whole, whatever fails afterwards.
        if (stored?.some(({ received }) => received?.type === 'game_over')) return;
        this.#spilled.set(gameId, stored?.length ?? Infinity);
        this.#unnoted.add(gameId);
        this.noteSpills();
        await this.#spare.addToRecord(gameId, entry);
      },
    );
  }

  /** Tells other clients which records go on in this one's memory. */
  noteSpills() {
    try {
      for (const gameId of this.#unnoted) {
        this.#store.remember(spillKey(gameId), this.#isSpilledElsewhere(gameId) ? 'several' : this.#id);
        this.#unnoted.delete(gameId);
      }
    } catch {
      // A full disk refuses this too. The next call tries again.
    }
  }

  /** @param {string} gameId */
  async recordOf(gameId) {
    return (await this.read(gameId)).entries;
  }

  /**
   * What can be read of a record, and whether that has a hole which no gap marks.
   * @param {string} gameId
   * @returns {Promise<{entries: StoredEntry[], isIncomplete: boolean}>}
   */
  read(gameId) {
    return this.#inTurn(
      async () => {
        const stored = await this.#store.recordOf(gameId);
        const count = this.#spilled.get(gameId) ?? Infinity;
        const spared = await this.#spare.recordOf(gameId);
        // Another tab may have stored more since.
        const rest = [...stored.slice(count), ...spared].sort((a, b) => a.at - b.at);
        return {
          entries: [...stored.slice(0, count), ...rest],
          isIncomplete: this.#isSpilledElsewhere(gameId),
        };
      },
      () => this.#readFromMemory(gameId),
    );
  }

  /** @param {SavedGame} game */
  saveGame(game) {
    return this.#inTurn(
      () => {
        this.noteSpills();
        return this.#store.saveGame(game);
      },
      () => {
        this.hasFailed = true;
        return this.#spare.saveGame(game);
      },
    );
  }

  savedGames() {
    const spared = () => this.#spare.savedGames();
    return this.#inTurn(async () => {
      const games = [...(await this.#store.savedGames()), ...(await spared())];
      return [...new Map(games.map((game) => [game.gameId, game])).values()];
    }, spared);
  }

  /** @param {string} gameId */
  deleteGame(gameId) {
    const spared = () => this.#spare.deleteGame(gameId);
    return this.#inTurn(async () => {
      await this.#store.deleteGame(gameId);
      this.#unnoted.delete(gameId);
      this.remember(spillKey(gameId), undefined);
      await spared();
    }, spared);
  }

  /** @param {string} gameId */
  async #readFromMemory(gameId) {
    /** @type {StoredEntry[]} */
    const entries = await this.#spare.recordOf(gameId);
    const first = entries.find(({ isHello }) => !isHello);
    // A record that begins at a gap stands alone, like that of a second device.
    if (first?.gap) return { entries, isIncomplete: false };
    const beginsMidway = first !== undefined && first.gap === undefined;
    return { entries, isIncomplete: beginsMidway || this.#isSpilledElsewhere(gameId) };
  }

  /**
   * Whether part of the record is only in the memory of another client, which may be gone.
   * @param {string} gameId
   */
  #isSpilledElsewhere(gameId) {
    return (this.recall(spillKey(gameId)) ?? this.#id) !== this.#id;
  }

  /**
   * @template Answer
   * @param {() => Promise<Answer>} task
   * @param {() => Promise<Answer>} instead
   */
  #inTurn(task, instead) {
    const answer = this.#queue.then(task).catch(instead);
    this.#queue = answer;
    return answer;
  }
}
