// What the player is invited to: a rematch, on both cards that start a game, or a room that had to wait.

import { byId, make } from '../dom.js';
import { nameOf } from '../people.js';

/** @import {Invite, Join} from '../protocol.js' */

/** @type {Map<string, Invite>} By player. */
const invites = new Map();

function showInvites() {
  for (const card of document.querySelectorAll('.invites')) {
    card.toggleAttribute('hidden', invites.size === 0);
    const lines = [...invites.values()].map((invite) => make('li', {}, nameOf(invite), ' wants a rematch.'));
    card.querySelector('ul')?.replaceChildren(...lines);
  }
}

/** @param {Invite} invite */
export function addInvite(invite) {
  invites.set(invite.playerId, invite);
  showInvites();
}

export function clearInvites() {
  invites.clear();
  showInvites();
}

/** @type {Join | undefined} */
let room;

/** A room whose link was opened, until the server has answered. A game or its ending may come first. */
export function heldRoom() {
  return room;
}

/** @param {Join | undefined} request */
export function holdRoom(request) {
  room = request;
  byId('held-room').hidden = !request;
}
