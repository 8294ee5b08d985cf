import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';

/** @import {RecordEntry} from '../shapes.js' */
/** @import {SavedGame} from './store.js' */

const OWNER_ONLY = { mode: 0o600 };

/** @param {string} file */
function textIn(file) {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code === 'ENOENT') return '';
    throw error;
  }
}

/**
 * Whole or not at all.
 * @param {string} file
 * @param {unknown} value
 */
function replace(file, value) {
  const draft = `${file}.${process.pid}.draft`;
  writeFileSync(draft, JSON.stringify(value), OWNER_ONLY);
  renameSync(draft, file);
}

/** For Node.js: a folder with `notes.json`, and for each game `ID.record` and `ID.game`. */
export class FileStore {
  #folder;

  /** @param {string} folder It is made if need be. Throws if it can't be used. */
  constructor(folder) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    replace(this.#notesFile, this.#notes());
  }

  /** @param {string} key */
  recall(key) {
    return this.#notes()[key];
  }

  /**
   * @param {string} key
   * @param {string | undefined} value
   */
  remember(key, value) {
    replace(this.#notesFile, { ...this.#notes(), [key]: value });
  }

  /**
   * @param {string} gameId
   * @param {RecordEntry} entry
   */
  addToRecord(gameId, entry) {
    // Each begins a line, so one that a crash has cut short spoils no other.
    return appendFile(this.#fileOf(gameId, 'record'), `\n${JSON.stringify(entry)}`, OWNER_ONLY);
  }

  /**
   * @param {string} gameId
   * @returns {Promise<RecordEntry[]>}
   */
  async recordOf(gameId) {
    return textIn(this.#fileOf(gameId, 'record'))
      .split('\n')
      .flatMap((line) => {
        try {
          return [JSON.parse(line)];
        } catch {
          return [];
        }
      });
  }

  /** @param {SavedGame} game */
  async saveGame(game) {
    replace(this.#fileOf(game.gameId, 'game'), game);
  }

  /** @returns {Promise<SavedGame[]>} */
  async savedGames() {
    const names = readdirSync(this.#folder).filter((name) => name.endsWith('.game'));
    return names.map((name) => JSON.parse(textIn(join(this.#folder, name))));
  }

  /** @param {string} gameId */
  async deleteGame(gameId) {
    for (const kind of ['game', 'record']) rmSync(this.#fileOf(gameId, kind), { force: true });
  }

  get #notesFile() {
    return join(this.#folder, 'notes.json');
  }

  /** @returns {Record<string, string | undefined>} */
  #notes() {
    try {
      return JSON.parse(textIn(this.#notesFile) || '{}');
    } catch (cause) {
      throw new Error(`${this.#notesFile} can’t be read: ${/** @type {Error} */ (cause).message}`, { cause });
    }
  }

  /**
   * @param {string} gameId The server chose it, so it must not become a path.
   * @param {string} kind
   */
  #fileOf(gameId, kind) {
    return join(this.#folder, `${encodeURIComponent(gameId)}.${kind}`);
  }
}
