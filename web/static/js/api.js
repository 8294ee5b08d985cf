/**
 * Throws an error that a person can read.
 * @template Answer
 * @param {string} path
 * @returns {Promise<Answer>}
 */
export async function fetchJson(path) {
  const response = await fetch(path).catch(() => {
    throw new Error('The server can’t be reached.');
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server answered with status ${response.status}.`);
}

/**
 * @param {string} gameId
 * @returns {Promise<import('./protocol.js').Proof>}
 */
export function fetchProof(gameId) {
  return fetchJson(`/api/verify/${encodeURIComponent(gameId)}`);
}

/** @param {string} gameId */
export function replayAddress(gameId) {
  return `/verify/${encodeURIComponent(gameId)}`;
}
