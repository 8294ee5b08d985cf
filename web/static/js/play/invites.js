// Who has asked for a rematch, on both cards that start a game.

import { make } from '../dom.js';
import { nameOf } from '../people.js';

/** @import {Invite} from '../protocol.js' */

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
