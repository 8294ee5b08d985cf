// Joins the session to the screen and the controls.

import { byId, setText } from '../dom.js';
import { paintIcons } from '../draw/atlas.js';
import { firstFailure } from '../fair/checks.js';
import { hasWebCrypto } from '../fair/crypto.js';
import { TILE } from '../protocol.js';
import { multiplier, sentence } from '../wording.js';
import { Board } from './board.js';
import { ignoreStrayClicks, listenToKeys, listenToPad } from './controls.js';
import { closeDialogs, dialog, openDialog, prepareDialogs } from './dialogs.js';
import { showEnding } from './ending.js';
import { announce, clearNotices, describe, explainBump, showLevelBanner } from './herald.js';
import { showHistory } from './history.js';
import { showConnection, showStanding } from './hud.js';
import { openGameId } from './journal.js';
import { showManifest } from './manifest.js';
import { Session } from './session.js';
import { noteGameStarted, openStartCard, prepareStartCard, showOffer } from './start_card.js';
import { Walker } from './walker.js';
import { askAboutKey, raiseAlarm } from './warnings.js';

/** @import {Point} from '../draw/scene.js' */

/** Time to see the last move before the ending covers it. */
const LAST_LOOK_MS = 550;
let isEndingDue = false;

const session = new Session({
  onStatus(status) {
    showConnection(status);
    showProgress(status === 'online' ? '' : 'Connecting to the server…');
    if (status !== 'online') walker.stop();
    if (status === 'offline' && session.isPlaying) announce('The connection dropped. Reconnecting…');
    if (status === 'elsewhere') openDialog('elsewhere');
  },
  onOffer(offer, drawnSeed, generators) {
    showOffer(offer, drawnSeed, generators);
    if (!session.game) showStanding(offer.body.rules);
    offerAGame();
  },
  onView(game, before) {
    const { view } = game;
    if (!before) {
      closeDialogs('start', 'ending');
      showProgress('');
      noteGameStarted();
      showManifest(game.terms);
    }
    document.body.classList.add('in-game');
    byId('seals').hidden = view.turn > 0;
    if (view.depth !== before?.depth) showLevelBanner(view);
    describe(game, before);
    if (!before && view.turn > 0) announce('Back in the game.');
    walker.see(view, before);
    board.show(game, walker.path);
    showStanding(game.rules, game);
  },
  onEvent(event) {
    if (event !== 'treasure_found' || !session.game) return;
    announce(`You have the treasure. Escape for ${multiplier(session.game.rules.treasureMultiplierMilli)}.`);
  },
  onEnding(saved) {
    walker.stop();
    closeDialogs('menu', 'start');
    showProgress('');
    byId('seals').hidden = true;
    isEndingDue = true;
    const show = () => {
      isEndingDue = false;
      closeDialogs('menu', 'manifest', 'history');
      clearNotices();
      showEnding(saved);
      const failure = firstFailure(saved.checks);
      if (failure) raiseAlarm(sentence(failure.detail));
    };
    const isSudden = session.game && saved.proof.result.body.seats[0].outcome !== 'forfeit';
    setTimeout(show, isSudden ? LAST_LOOK_MS : 0);
  },
  onNotice(text) {
    announce(text);
    showProgress(text);
  },
  onKeyChange: askAboutKey,
  onAlarm: raiseAlarm,
});
const walker = new Walker(session, (step) => {
  board.bump(step);
  explainBump(session.game, step);
});
const board = new Board(travelTo);

/** @param {string} text Why a game has yet to start, on both cards that start one. */
function showProgress(text) {
  setText('start-status', text);
  setText('ending-status', text);
}

/** Between games the player is never left with nothing to press. */
function offerAGame() {
  if (!session.isPlaying && !isEndingDue && !openGameId() && !document.querySelector('dialog[open]'))
    openStartCard();
}

/** @param {Point} tile */
function travelTo(tile) {
  const { game } = session;
  if (!game || !session.isPlaying) return;
  if (walker.travelTo(tile)) board.show(game, walker.path);
  else if (game.map.at(tile) !== TILE.rock && game.map.at(tile) !== TILE.unseen)
    board.bump({ x: 0, y: -0.5 });
}

function openMenu() {
  walker.stop();
  byId('forfeit').hidden = !session.isPlaying;
  openDialog('menu');
}

function openManifest() {
  walker.stop();
  if (session.game) openDialog('manifest');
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
  again: () => session.play(),
  forfeit: () => session.forfeit(),
  reconnect: () => session.connect(),
};
for (const [name, act] of Object.entries(actions)) {
  for (const button of document.querySelectorAll(`[data-action=${name}]`))
    button.addEventListener('click', act);
}

paintIcons();
prepareDialogs();
prepareStartCard(session);
listenToKeys(walker, { escape: openMenu, '?': openMenu, f: openManifest, g: openHistory });
listenToPad(walker);
ignoreStrayClicks();
for (const each of document.querySelectorAll('dialog')) each.addEventListener('close', offerAGame);
// The focus starts on the title, where a Space meant as a wait does nothing. Enter plays again from there.
dialog('ending').addEventListener('keydown', (event) => {
  if (
    event.key === 'Enter' &&
    !event.repeat &&
    !(event.target instanceof Element && event.target.closest('button, a, summary'))
  )
    session.play();
});
byId('no-crypto').hidden = hasWebCrypto();
setInterval(() => session.game && showStanding(session.game.rules, session.game), 250);
offerAGame();
session.connect();
