import { Api } from './api.js';
import { Archive } from './archive.js';
import { Journal } from './journal.js';
import { PinnedKey } from './keys.js';
import { Players } from './players.js';
import { SafeStore } from './stores/safe_store.js';

/**
 * What the pieces of one client share.
 * @param {string} address
 * @param {import('./stores/store.js').Store} given
 * @param {import('./verifier/verifier.js').Verifier} verifier
 */
export function partsFor(address, given, verifier) {
  const api = new Api(address);
  const store = SafeStore.of(given);
  const archive = new Archive(api, store, verifier);
  return {
    api,
    archive,
    verifier,
    journal: new Journal(store),
    players: new Players(store),
    pin: new PinnedKey(store),
  };
}

/** @typedef {ReturnType<typeof partsFor>} Parts */
