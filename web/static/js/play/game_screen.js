// Shows the game in play, and walks in it.

import { watchAddress } from '../api.js';
import { byId } from '../dom.js';
import { paintIcons } from '../draw/atlas.js';
import { TILE, canCatch, monstersNear } from '../library.js';
import {
  announce,
  announceTreasure,
  clearNotices,
  describe,
  explainBump,
  showLevelBanner,
} from './announcements.js';
import { Board } from './board.js';
import { showStake } from './betting.js';
import { client } from './client.js';
import { closeDialogs } from './dialogs.js';
import { showFigures } from './hud.js';
import { showManifest } from './manifest.js';
import { hideMatch, showMatch } from './match_screen.js';
import { sound } from './sounds.js';
import { Walker } from './walker.js';

/** @import {OwnGame, Point, View} from '../library.js' */

/** @type {OwnGame | undefined} */
let shown;

export const walker = new Walker((from, step) => {
  board.bump(step);
  sound('bump');
  if (shown) explainBump(shown.map, from, step);
});
const board = new Board(travelTo);

/** @param {Point} tile */
function travelTo(tile) {
  if (!shown?.canMove) return;
  if (walker.travelTo(tile)) draw();
  else if (shown.map.at(tile) !== TILE.rock && shown.map.at(tile) !== TILE.unseen)
    board.bump({ x: 0, y: -0.5 });
}

function draw() {
  if (!shown) return;
  board.show(shown, walker.path, walker.shownAt);
  showFigures(shown.rules, shown);
}

/** Between games the header shows what the next would start with. */
export function showHeader() {
  const { state } = client;
  showStake(shown);
  if (shown) showFigures(shown.rules, shown);
  else if (state.name === 'offered') showFigures(state.offer.body.rules);
}

/**
 * @param {OwnGame} game
 * @param {View} view
 * @param {View} [before]
 */
function takeView(game, view, before) {
  document.body.classList.add('in-game');
  byId('seals').hidden = view.turn > 0;
  // A match begins with a countdown.
  if (view.depth !== before?.depth && (before || !game.isMatch)) showLevelBanner(game.rules, view);
  describe(game.rules, view, before);
  if (!before && view.turn > 0) announce('Back in the game.');
  const [threats, former] = [view, before].map((each) => monstersNear(each).filter(canCatch).length);
  if (threats > former) sound('monster');
}

/** @param {OwnGame} game */
export function showGame(game) {
  clearGame();
  shown = game;
  walker.follow(game);
  showManifest(game);
  byId('menu').classList.toggle('for-match', game.isMatch);
  byId('legend-hero').dataset.sprite = `hero seat${game.seat}`;
  paintIcons(byId('menu'));
  byId('watch-link', HTMLInputElement).value = location.origin + watchAddress(game.id);

  let { checks, state } = game;
  let lastStep = '';
  game.on('view', (view, before) => takeView(game, view, before));
  game.on('standings', (_, before) => showMatch(game, before));
  game.on('event', (event) => {
    sound(event);
    if (event === 'treasure_found') announceTreasure(game);
  });
  game.on('change', () => {
    if (shown !== game) return;
    if (game.checks !== checks) showManifest(game);
    if (game.state !== state && state === 'playing') closeDialogs('menu', 'give-up');
    if (game.exit) clearNotices();
    ({ checks, state } = game);
    const step = JSON.stringify(walker.shownAt);
    if (step !== lastStep && state === 'playing') sound('step');
    lastStep = step;
    draw();
  });
}

export function clearGame() {
  shown = undefined;
  hideMatch();
  document.body.classList.remove('in-game');
}
