// The page's state lives in the URL's fragment, so that a reload keeps it and a link shares it.

/** @import {Query} from './routes.js' */

/** Browsers refuse to rewrite the URL as often as a slider moves. */
const PAUSE_MS = 350;
/** @type {string | undefined} */
let unwritten;
let timer = 0;

/** @returns {Partial<Query>} */
export function readFragment() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function flush() {
  timer = 0;
  if (unwritten === undefined) return;
  history.replaceState(null, '', `#${unwritten}`);
  unwritten = undefined;
  timer = setTimeout(flush, PAUSE_MS);
}

/** @param {Query} state */
export function writeFragment(state) {
  unwritten = `${new URLSearchParams(state)}`;
  if (!timer) flush();
}

// A pasted link changes only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => {
  unwritten = undefined;
  location.reload();
});
