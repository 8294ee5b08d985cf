// Asks for a game, and shows the wait for it: the lobby, or why there is none.

import { byId, make, setText } from '../dom.js';
import { Interrupted, Refused, Unfair, causeOf, isMatch } from '../library.js';
import { nameOf } from '../people.js';
import { forgetQueue, queueOfTab, rememberQueue } from './address.js';
import { client } from './client.js';
import { closeLobby, showLobby, showSeating } from './lobby.js';
import { showLatecomer } from './room_card.js';

/** @import {SeatRequest} from '../library.js' */

/** @type {SeatRequest | undefined} */
let sought;

/** @param {string} text Why a game has yet to start, on the cards that start one. */
export function showProgress(text) {
  for (const id of ['start-status', 'lobby-status', 'ending-status']) setText(id, text);
}

export function isSeeking() {
  return sought !== undefined;
}

/** @param {unknown} error */
function explain(error) {
  // The alarm, or a card of its own, says more.
  const isShownElsewhere = error instanceof Unfair || client.connection.name !== 'online';
  showProgress(isShownElsewhere ? '' : causeOf(error));
}

/** @param {{generator?: string, seed?: string}} [terms] */
export function playAlone(terms) {
  if (['betting', 'sealing', 'revealing'].includes(client.state.name)) return;
  client.play(terms).catch((error) => error instanceof Interrupted || explain(error));
}

/** @param {SeatRequest} request */
export async function seekMatch(request) {
  sought = request;
  rememberQueue(request);
  showProgress('');
  showLobby(undefined);
  const failure = await (
    request.type === 'match_join' ? client.join(request) : client.rematch(request.gameId)
  ).then(
    () => undefined,
    (/** @type {Error} */ error) => error,
  );
  // A page that is closing leaves its queue for the next.
  if (sought !== request || client.connection.name === 'closed') return;
  sought = undefined;
  forgetQueue();
  if (failure instanceof Refused && failure.code.startsWith('room_') && request.type === 'match_join')
    showLatecomer(request, failure);
  else if (failure && !(failure instanceof Interrupted)) explain(failure);
  closeLobby();
}

/** @param {import('../library.js').Invite[]} invites */
function showInvites(invites) {
  for (const card of document.querySelectorAll('.invites')) {
    card.toggleAttribute('hidden', invites.length === 0);
    card
      .querySelector('ul')
      ?.replaceChildren(...invites.map((invite) => make('li', {}, nameOf(invite), ' wants a rematch.')));
  }
}

/** The start card offers it too, so it outlasts a reload and a look at the replay. */
async function showRematch() {
  const last = (await client.games()).find(({ gameId }) => gameId === client.lastGameId);
  byId('rematch').hidden = !last || !isMatch(last.proof.offer.body.rules);
}

export function prepareSeeking() {
  client.on('invites', showInvites);
  client.on('ending', showRematch);
  client.on('connection', ({ name }) => name === 'online' && showRematch());
  client.on('state', (state) => {
    if (!sought) return;
    if (state.name === 'queued' && state.lobby) showLobby(state.lobby, client.player?.playerId);
    if (state.name === 'sealing') showSeating();
    if (state.name === 'offline') showLobby(undefined);
  });
  const request = queueOfTab();
  if (request) void seekMatch(request);
}
