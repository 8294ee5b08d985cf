// What the page's address carries after its `#`, which no request sends to a server, and what this tab alone
// remembers through a reload.

import { defaultModeName } from '../catalog.js';
import { PREFIX } from '../site.js';

/** @import {Join, SeatRequest} from '../library.js' */

function readFragment() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {{ticket?: string, request?: SeatRequest}} changes
 * @param {URLSearchParams} [fragment]
 */
function write(changes, fragment = readFragment()) {
  const text = `${fragment}`;
  history.replaceState(
    { ...history.state, ...changes },
    '',
    location.pathname + location.search + (text && `#${text}`),
  );
}

/**
 * The operator's site sends a player here with `#ticket=…`. It leaves the address at once, so that it isn't
 * bookmarked or shared. The tab keeps it until it has been used, or a reload would play as someone else.
 * @returns {string | undefined}
 */
export function takeTicket() {
  const fragment = readFragment();
  const ticket = fragment.get('ticket');
  fragment.delete('ticket');
  if (ticket !== null) write({ ticket }, fragment);
  return history.state?.ticket;
}

/** @param {string} ticket One with a bet stays until that is spent, or a reload would turn it into free play. */
export function keepTicket(ticket) {
  write({ ticket });
}

export function forgetTicket() {
  write({ ticket: undefined });
}

/** @returns {Join | undefined} The server judges whether it makes sense. */
export function roomInAddress() {
  const { room, mode = defaultModeName(), generator, seats } = Object.fromEntries(readFragment());
  return room
    ? { type: 'match_join', mode, generator, room, seats: Number(seats) || undefined, hold: true }
    : undefined;
}

/**
 * The address is the link to share.
 * @param {import('../library.js').Lobby} lobby
 * @returns {string | undefined} The link, if the lobby is a private room's.
 */
export function putRoomInAddress({ room, mode, generator, seats }) {
  if (room === null) return undefined;
  write({}, new URLSearchParams({ room, mode, generator, seats: `${seats}` }));
  return `${location.origin}${PREFIX}/${location.hash}`;
}

/** @returns {SeatRequest | undefined} The queue that this tab was in. */
export function queueOfTab() {
  return history.state?.request;
}

/** @param {SeatRequest} request */
export function rememberQueue(request) {
  write({ request });
}

export function forgetQueue() {
  write({ request: undefined }, new URLSearchParams());
}
