/** @import {Store} from './stores/store.js' */

/**
 * @typedef {object} PlayerNotes
 * @property {string} [token]
 * @property {string} [name]
 * @property {boolean} [isNameNew] The server may not have it yet.
 * @property {boolean} [isAccount] They came with a ticket.
 * @property {number} [signedInAt] When they last did.
 * @property {boolean} [isShared] Another device may have their token.
 */

const GUEST_ID = /^[0-9a-f]{32}$/;

/** Who has played from one store: its guest, and the accounts of the operator's site. */
export class Players {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {'player' | 'guest' | 'account'} kind The latest of that kind, or of any. */
  latest(kind) {
    return this.#store.recall(kind);
  }

  /**
   * @param {string} playerId
   * @returns {PlayerNotes}
   */
  notesOn(playerId) {
    return JSON.parse(this.#store.recall(`player.${playerId}`) ?? '{}');
  }

  /**
   * @param {string} playerId
   * @param {PlayerNotes} changes
   */
  update(playerId, changes) {
    this.#store.remember(`player.${playerId}`, JSON.stringify({ ...this.notesOn(playerId), ...changes }));
  }

  /**
   * A new account signs the last one out, so that nobody can play as whoever used the device before.
   * @param {string} playerId
   * @param {string} token
   * @param {Pick<PlayerNotes, 'isAccount' | 'signedInAt' | 'isShared'>} traits
   */
  admit(playerId, token, traits) {
    this.update(playerId, { token, ...traits });
    const kind = this.notesOn(playerId).isAccount ? 'account' : 'guest';
    const before = this.latest(kind);
    if (kind === 'account' && before && before !== playerId) this.update(before, { token: undefined });
    for (const key of [kind, 'player']) this.#store.remember(key, playerId);
  }

  /**
   * A device's guests count as one person, who gets a new id when the server has lost the old.
   * @param {string | undefined} playerId Nothing for a guest who has no id yet.
   * @param {string} otherId
   */
  isSamePerson(playerId, otherId) {
    /** @type {(id?: string) => boolean} */
    const isGuest = (id) => id === undefined || (GUEST_ID.test(id) && !this.notesOn(id).isAccount);
    return playerId === otherId || (isGuest(playerId) && isGuest(otherId));
  }
}
