// The verifier's findings, as a list for people.

/** @typedef {{name: string, status: 'passed' | 'failed' | 'doubtful' | 'skipped', detail: string}} Check */

/** @type {Check} What is missing may be the player's own seed or moves, and the server would be blamed for them. */
export const INCOMPLETE_RECORD = {
  name: 'Record',
  status: 'skipped',
  detail: 'part of it couldn’t be stored',
};

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {{checks: import('./verifier/verifier.js').CheckReport[], doubts?: string[]}} report
 * @returns {Check[]}
 */
export function checksIn({ checks, doubts = [] }) {
  /** @type {(name: string, status: Check['status'], detail: string) => Check} */
  const row = (name, status, detail) => ({ name: capitalised(name), status, detail });
  return [
    ...checks.map(({ name, ok, detail }) => row(name, ok ? 'passed' : 'failed', detail)),
    ...doubts.map((doubt) => row('note', 'doubtful', doubt)),
  ];
}

/** @param {Check[]} checks */
export function firstFailure(checks) {
  return checks.find((check) => check.status === 'failed');
}

/**
 * What is wrong, as a sentence. Nothing if all is well.
 * @param {Check[]} checks
 */
export function complaintIn(checks) {
  const failure = firstFailure(checks);
  return failure && `${capitalised(failure.detail)}.`;
}
