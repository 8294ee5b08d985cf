import { make } from '../dom.js';

/** @import {Player} from './shapes.js' */

const LONGEST_WHOLE_ID = 14;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/**
 * Keeps both ends, since an operator's ids often share a prefix.
 * @param {string} playerId
 */
function shortId(playerId) {
  return playerId.length <= LONGEST_WHOLE_ID ? playerId : `${playerId.slice(0, 6)}…${playerId.slice(-4)}`;
}

/**
 * A name that shows nothing counts as none, or its link couldn't be seen.
 * @param {Player} player
 */
export function nameOf({ playerId, name }) {
  return name !== null && VISIBLE.test(name) ? name : shortId(playerId);
}

/** @param {Player} player */
export function nameTag(player) {
  const shown = nameOf(player);
  return make('bdi', { className: shown === player.name ? 'name' : 'name unnamed' }, shown);
}

/** @param {Player} player */
export function playerLink(player) {
  return make('a', { href: `/players/${encodeURIComponent(player.playerId)}` }, nameTag(player));
}
