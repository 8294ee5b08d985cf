// The card of a player who waits for a match.

import { generatorNamed, modeNamed } from '../catalog.js';
import { byId, make, setText } from '../dom.js';
import { nameOf, whoIs } from '../people.js';
import { clock } from '../wording.js';
import { putRoomInAddress } from './address.js';
import { closeDialogs, openDialog } from './dialogs.js';

/** @import {Lobby} from '../library.js' */

let clockTimer = 0;

/** @param {number} startsAt */
function showTimeLeft(startsAt) {
  const leftMs = Math.max(0, startsAt - performance.now());
  setText('lobby-clock', `Starts in ${clock(leftMs + 999)}, or when it is full`);
  if (leftMs > 0) clockTimer = setTimeout(() => showTimeLeft(startsAt), leftMs % 1000 || 1000);
}

/**
 * @param {Lobby} lobby
 * @param {string} [playerId]
 */
function rowsOf({ players, seats }, playerId) {
  return Array.from({ length: seats }, (_, at) =>
    at < players.length
      ? make('li', {}, whoIs(nameOf(players[at]), players[at].playerId === playerId))
      : make('li', { className: 'free' }, 'Free seat'),
  );
}

/**
 * @param {Lobby} lobby
 * @param {string} [playerId]
 */
function whatIsAwaited({ players, host }, playerId) {
  const starter = players.find((player) => player.playerId === host);
  if (!starter || players.length < 2) return ['Waiting for a second player'];
  return host === playerId ? ['Start when all are here'] : ['Waiting for ', nameOf(starter), ' to start'];
}

/**
 * @param {Lobby | undefined} lobby None until the server has answered.
 * @param {string} [playerId]
 */
export function showLobby(lobby, playerId) {
  clearTimeout(clockTimer);
  const link = lobby && putRoomInAddress(lobby);
  const kind = link ? 'Private room' : lobby?.rematchOf ? 'Rematch' : 'Public match';
  const words = lobby && modeNamed(lobby.mode);
  setText('lobby-kind', lobby ? `${kind} · ${generatorNamed(lobby.generator).title}` : '');
  setText('lobby-title', words?.title ?? 'Joining…');
  setText('lobby-blurb', words?.blurb ?? '');
  byId('lobby-players').replaceChildren(...(lobby ? rowsOf(lobby, playerId) : []));
  if (typeof lobby?.startsInMs === 'number') showTimeLeft(performance.now() + lobby.startsInMs);
  else byId('lobby-clock').replaceChildren(...(lobby ? whatIsAwaited(lobby, playerId) : []));
  const start = byId('start-room', HTMLButtonElement);
  start.hidden = !lobby?.host || lobby.host !== playerId;
  start.disabled = (lobby?.players.length ?? 0) < 2;
  byId('room-share').hidden = !link;
  byId('room-link', HTMLInputElement).value = link ?? '';
  byId('lobby-controls', HTMLFieldSetElement).disabled = false;
  byId('lobby-form').hidden = !lobby;
  closeDialogs('start', 'ending', 'room');
  openDialog('lobby');
}

export function showSeating() {
  clearTimeout(clockTimer);
  setText('lobby-clock', 'Sealing the seeds…');
  byId('lobby-controls', HTMLFieldSetElement).disabled = true;
}

export function closeLobby() {
  clearTimeout(clockTimer);
  closeDialogs('lobby');
}
