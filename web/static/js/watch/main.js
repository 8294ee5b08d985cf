// The page of one live game: its player's views, or a match's standings, and then its ending.

import { gameIdOfPage, ownServer } from '../api.js';
import { awaitCatalog, modeNamed } from '../catalog.js';
import { byId, setText } from '../dom.js';
import { paintIcons } from '../draw/atlas.js';
import { verifier } from '../fair/served_verifier.js';
import { Refused, Spectator, causeOf } from '../library.js';
import { RISE_STEP_MS, hasPot, potOf } from '../payouts.js';
import { fillStandings, linkTo } from '../people.js';
import { announceDeeds, describeSurroundings, showLevelBanner } from '../play/announcements.js';
import { Board } from '../play/board.js';
import { showConnection, showFigures } from '../play/hud.js';
import { clock, multiplier } from '../wording.js';
import { showEnding } from './ending.js';

/** @import {Game} from '../library.js' */

const NEEDS_TICKET =
  'This server admits only players with a ticket from its operator, so the game can’t be watched here. Its replay opens to all when it ends.';

const board = new Board();
const spectator = new Spectator(ownServer().url, gameIdOfPage());

/** @param {string} text */
function showTrouble(text) {
  setText('trouble', text);
}

/** @param {Game} game */
function showSubject({ rules, players = [] }) {
  const { mode } = rules;
  showTrouble('');
  byId('subject').replaceChildren('Watching ', mode || players.length === 0 ? 'a match' : linkTo(players[0]));
  byId('match').hidden = !mode;
  if (!mode) return;
  setText('match-title', modeNamed(mode).title);
  setText('match-blurb', modeNamed(mode).blurb);
  setText('match-pot', hasPot(rules) ? `For a pot of ${multiplier(potOf(rules, players.length))}` : '');
}

function showProgress() {
  const { game } = spectator;
  if (game?.view) showFigures(game.rules, game);
  else if (game) setText('match-clock', clock(game.playedMs));
}

/** @param {Game} game */
function follow(game) {
  game.on('resume', () => showSubject(game));
  game.on('view', (view, before) => {
    if (before && view.depth !== before.depth) showLevelBanner(game.rules, view);
    document.body.classList.add('in-game');
    describeSurroundings(game.rules, view);
    board.show(game);
  });
  game.on('standings', (standings, before) => {
    fillStandings(byId('standings-list'), standings, game.rules);
    announceDeeds(standings, before);
  });
  game.on('change', showProgress);
}

paintIcons();
verifier.prepare();
await awaitCatalog();
setInterval(showProgress, RISE_STEP_MS);
spectator.on('game', follow);
spectator.on('notice', showTrouble);
spectator.on('state', (state) => {
  showConnection(state);
  byId('connection').hidden = state === 'closed';
  if (state === 'offline') showTrouble('The connection dropped. Reconnecting…');
});
try {
  await showEnding(await spectator.watch(), spectator.game);
  showTrouble('');
  for (const id of ['match', 'notices']) byId(id).hidden = true;
} catch (error) {
  showTrouble(error instanceof Refused && error.code === 'bad_ticket' ? NEEDS_TICKET : causeOf(error));
}
