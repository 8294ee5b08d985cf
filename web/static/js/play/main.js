// Joins the client to the screen and the controls, and chooses the card to show.

import { awaitCatalog } from '../catalog.js';
import { byId } from '../dom.js';
import { paintIcons } from '../draw/atlas.js';
import { verifier } from '../fair/served_verifier.js';
import { isMatch } from '../library.js';
import { RISE_STEP_MS } from '../payouts.js';
import { storyOf } from '../story.js';
import { forgetQueue, queueOfTab, roomInAddress } from './address.js';
import { announce, clearNotices } from './announcements.js';
import { betAgainAnd, prepareBetting } from './betting.js';
import { client } from './client.js';
import { ignoreStrayClicks, listenToKeys, listenToPad } from './controls.js';
import { closeDialogs, dialog, openDialog, prepareDialogs } from './dialogs.js';
import { endedGame, showEnding } from './ending.js';
import { prepareShares } from './fields.js';
import { clearGame, showGame, showHeader, walker } from './game_screen.js';
import { prepareHistory, showHistory } from './history.js';
import { showConnection } from './hud.js';
import { playAsAccount, playAsGuest, prepareIdentity, signIn } from './identity.js';
import { hideMatch } from './match_screen.js';
import { prepareRoomCard, showInvitation } from './room_card.js';
import { isSeeking, playAlone, prepareSeeking, seekMatch, showProgress } from './seeking.js';
import { prepareSounds, switchSound } from './sounds.js';
import { openStartCard, prepareStartCard } from './start_card.js';
import { askAboutKey, keepAlarmOnTop, raiseAlarm } from './warnings.js';

/** @import {Connection, SavedGame} from '../library.js' */

/** Time to see the last move before the ending covers it. */
const LAST_LOOK_MS = 550;
const ROOM_WAITS = 'Finish this game before you join the room.';
let isEndingDue = false;

function isInGame() {
  return client.game?.state === 'playing' || client.game?.state === 'out';
}

/** A room whose link was opened, and that the player has neither joined nor declined. */
function invitation() {
  return queueOfTab() ? undefined : roomInAddress();
}

/** Between games the player is never left with nothing to press. */
function offerAGame() {
  const mayResume = client.openGames().some(({ isOwn, wasLeft }) => isOwn && !wasLeft);
  const isBetweenGames = client.isFree || (!mayResume && ['offline', 'resuming'].includes(client.state.name));
  byId('returning').hidden = isBetweenGames || isEndingDue || client.game !== undefined;
  byId('held-room').hidden = !invitation();
  if (!isBetweenGames || isEndingDue || isSeeking() || document.querySelector('dialog[open]')) return;
  const room = invitation();
  if (room) showInvitation(room);
  else openStartCard();
}

/** @param {Connection} connection */
function takeConnection(connection) {
  const { name } = connection;
  showConnection(name);
  showProgress(name === 'online' ? '' : 'Connecting to the server…');
  if (name !== 'online') walker.stop();
  if (name === 'offline' && isInGame()) announce('The connection dropped. Reconnecting…');
  if (name === 'connecting') closeDialogs('elsewhere');
  if (name === 'elsewhere') openDialog('elsewhere');
  if (connection.name === 'keyChanged') askAboutKey(connection.pinned, connection.shown.serverKey);
}

/** @param {import('../library.js').OwnGame} game */
function enterGame(game) {
  closeDialogs('start', 'ending', 'room');
  showProgress('');
  showGame(game);
  const stop = game.on('view', () => {
    stop();
    if (invitation()) announce(ROOM_WAITS);
  });
  const stopAtLeaving = game.on('change', () => {
    if (game.state !== 'left' || client.game !== game) return;
    stopAtLeaving();
    clearGame();
    showProgress('Once that game is over, its proof will be among your games.');
  });
}

/**
 * @param {SavedGame} saved
 * @param {boolean} wasLeft
 */
function endGame(saved, wasLeft) {
  const { gameId, proof, seat = 0 } = saved;
  const isBusy = () => isInGame() || isSeeking() || client.state.name === 'revealing';
  if (wasLeft || isBusy()) {
    const { headline, prize } = storyOf(proof, saved);
    const news = `An earlier game has ended: ${headline}, ${prize}. It is among your games.`;
    announce(news);
    return showProgress(news);
  }
  const game = client.game?.id === gameId ? client.game : undefined;
  const isSudden = game?.view && !game.exit && proof.result.body.seats[seat]?.outcome !== 'forfeit';
  isEndingDue = true;
  closeDialogs('start', 'room');
  showProgress('');
  for (const id of ['seals', 'sidelines']) byId(id).hidden = true;
  const show = () => {
    isEndingDue = false;
    if (isBusy()) return;
    closeDialogs('menu', 'manifest', 'history');
    clearNotices();
    hideMatch();
    showEnding(saved);
    keepAlarmOnTop();
  };
  setTimeout(show, isSudden ? LAST_LOOK_MS : 0);
}

function rematch() {
  void seekMatch({ type: 'match_rematch', gameId: client.lastGameId ?? '' });
}

function playAgain() {
  const ended = endedGame();
  betAgainAnd(ended?.proof, () => {
    if (ended && isMatch(ended.proof.offer.body.rules))
      void seekMatch({ type: 'match_rematch', gameId: ended.gameId });
    else playAlone();
  });
}

function followRoomLink() {
  const room = invitation();
  if (room && isInGame()) announce(ROOM_WAITS);
  else if (room) {
    closeDialogs('start', 'ending');
    showInvitation(room);
  }
}

function giveUp() {
  if (!client.game?.forfeit()) announce('You can give up only while connected.');
}

function leaveMatch() {
  if (client.state.name === 'playing') client.leave();
  else announce('You can leave only while connected.');
}

function openMenu() {
  walker.stop();
  byId('forfeit').hidden = client.game?.state !== 'playing';
  byId('watch-share').hidden = !isInGame();
  openDialog('menu');
}

function openManifest() {
  walker.stop();
  if (client.game) openDialog('manifest');
}

function openHistory() {
  walker.stop();
  void showHistory();
}

/** @type {Record<string, () => unknown>} */
const actions = {
  menu: openMenu,
  manifest: openManifest,
  history: openHistory,
  sound: switchSound,
  again: playAgain,
  rematch,
  'ask-to-give-up': () => openDialog('give-up'),
  forfeit: giveUp,
  'start-room': () => client.startRoom(),
  'decline-room': forgetQueue,
  'leave-queue': () => client.leave(),
  'leave-match': leaveMatch,
  reconnect: () => client.connect(),
  trust: () => client.trustKey(),
  guest: playAsGuest,
  account: playAsAccount,
};
for (const [name, act] of Object.entries(actions)) {
  for (const button of document.querySelectorAll(`[data-action=${name}]`))
    button.addEventListener('click', act);
}

paintIcons();
verifier.prepare();
await awaitCatalog();
client.on('connection', takeConnection);
client.on('game', enterGame);
client.on('ending', endGame);
client.on('alarm', raiseAlarm);
client.on('notice', (text) => {
  announce(text);
  showProgress(text);
});
prepareDialogs();
prepareShares();
prepareSounds();
prepareHistory();
prepareIdentity(() => {
  clearGame();
  closeDialogs('ending', 'history', 'menu', 'manifest', 'give-up');
});
prepareStartCard();
prepareBetting();
prepareRoomCard((request) => void seekMatch(request));
signIn();
prepareSeeking();
client.on('state', () => {
  showHeader();
  offerAGame();
});
listenToKeys(walker, { escape: openMenu, '?': openMenu, f: openManifest, g: openHistory, m: switchSound });
listenToPad(walker);
ignoreStrayClicks();
for (const each of document.querySelectorAll('dialog')) each.addEventListener('close', offerAGame);
// The focus starts on the title, where a Space meant as a wait does nothing. Enter plays again from there.
dialog('ending').addEventListener('keydown', (event) => {
  const isOnAControl = event.target instanceof Element && event.target.closest('button, a, summary');
  if (event.key === 'Enter' && !event.repeat && !isOnAControl && !byId('again-key').hidden) playAgain();
});
addEventListener('pagehide', () => client.close());
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
addEventListener('hashchange', followRoomLink);
setInterval(showHeader, RISE_STEP_MS);
offerAGame();
