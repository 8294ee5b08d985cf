/** A failure that passes, and is no mark against the server. */
export class TryLater extends Error {}

const PASSING_STATUSES = [429, 502, 503, 504];

/** @returns {never} */
function failToReach() {
  throw new TryLater('The server can’t be reached.');
}

/**
 * Throws an error that a person can read.
 * @template Answer
 * @param {string} path
 * @returns {Promise<Answer>}
 */
export async function fetchJson(path) {
  const response = await fetch(path).catch(failToReach);
  if (response.ok) return JSON.parse(await response.text().catch(failToReach));
  const refusal = await response.json().catch(() => ({}));
  const Failure = PASSING_STATUSES.includes(response.status) ? TryLater : Error;
  throw new Failure(refusal.message ?? `The server answered with status ${response.status}.`);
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
