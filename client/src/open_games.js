/**
 * @typedef {object} OpenGame One whose record has no ending yet.
 * @property {string} gameId
 * @property {string} playerId
 * @property {string} [seed] Kept apart from the record, which says only what has been sent.
 * @property {number} [startedAt] By the client's clock.
 * @property {boolean} [wasLeft] It is a match that goes on without the player.
 */

const MOST_ENDED = 8;

/** Read anew each time, since another tab may share the store. */
export class OpenGames {
  #store;

  /** @param {import('./stores/store.js').Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @returns {OpenGame[]} */
  all() {
    return JSON.parse(this.#store.recall('openGames') ?? '[]');
  }

  /** @param {string} gameId */
  find(gameId) {
    return this.all().find((game) => game.gameId === gameId);
  }

  /** @param {OpenGame} game It adds to what is known of it. */
  put(game) {
    this.#write([...this.#without(game.gameId), { ...this.find(game.gameId), ...game }]);
  }

  /** @param {string} gameId */
  remove(gameId) {
    this.#write(this.#without(gameId));
  }

  /**
   * For a game that has its ending.
   * @param {string} gameId
   */
  close(gameId) {
    this.#store.remember('endedGames', JSON.stringify([...this.lastEnded(), gameId].slice(-MOST_ENDED)));
    this.remove(gameId);
  }

  /** @returns {string[]} Their ids. */
  lastEnded() {
    return JSON.parse(this.#store.recall('endedGames') ?? '[]');
  }

  /** @param {string} gameId */
  #without(gameId) {
    return this.all().filter((game) => game.gameId !== gameId);
  }

  /** @param {OpenGame[]} games */
  #write(games) {
    this.#store.remember('openGames', games.length > 0 ? JSON.stringify(games) : undefined);
  }
}
