// The card of one who has opened a room's link: to give a name before joining, or to hear that they are too late.

import { replayAddress } from '../api.js';
import { generatorNamed, modeNamed } from '../catalog.js';
import { byId, setText } from '../dom.js';
import { openDialog } from './dialogs.js';

/** @import {Join} from '../library.js' */

/** @type {Join | undefined} What the card's button asks for. */
let shown;

/**
 * @param {Join} request
 * @param {{title: string, why: string, deed: string, gameId?: string}} words
 */
function show(request, { title, why, deed, gameId }) {
  shown = request;
  const dungeon = request.generator ? [generatorNamed(request.generator).title] : [];
  setText('room-kind', ['Private room', modeNamed(request.mode).title, ...dungeon].join(' · '));
  setText('room-title', title);
  setText('room-why', why);
  setText('room-join', deed);
  byId('room-watch').hidden = !gameId;
  // That page leads to watching while the game is live.
  byId('room-watch', HTMLAnchorElement).href = replayAddress(gameId ?? '');
  openDialog('room');
}

/** @param {Join} request */
export function showInvitation(request) {
  show(request, { title: 'You are invited', why: modeNamed(request.mode).blurb, deed: 'Join the room' });
}

/**
 * @param {Join} request
 * @param {import('../library.js').Refused} refusal
 */
export function showLatecomer(request, { code, message, gameId }) {
  const title = code === 'room_full' ? 'The room is full' : 'You came too late';
  show(
    { ...request, after: gameId },
    { title, why: message, deed: gameId ? 'Open the room again' : 'Try again', gameId },
  );
}

/** @param {(request: Join) => void} join */
export function prepareRoomCard(join) {
  byId('room-form').addEventListener('submit', () => shown && join(shown));
}
