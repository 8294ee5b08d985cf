/** @typedef {'token' | 'serverKey' | 'name' | 'mode' | 'generator' | 'liveGameId' | 'liveSeed' | 'leftGameIds' | 'hasPlayed'} Key */

/** @type {Map<Key, string | undefined>} For a browser that blocks storage. */
const unstored = new Map();

/** @param {Key} key */
export function recall(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return localStorage.getItem(`fairdelve.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Key} key
 * @param {string | undefined} value
 */
export function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(`fairdelve.${key}`);
    else localStorage.setItem(`fairdelve.${key}`, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
