// One player's games, newest first.

import { loadCatalog, modeNamed } from '../catalog.js';
import { byId, code, make } from '../dom.js';
import { showNavigation } from '../navigation.js';
import { fateOf, nameOf, plainNameOf } from '../people.js';
import { PREFIX, pathOfPage } from '../site.js';
import { clock, moment, multiplier, ordinal } from '../wording.js';
import { linkColumn, twoLines } from './cells.js';
import { figure, kindTitle } from './labels.js';
import { Listing } from './listing.js';
import { Pager, fetchPage } from './pager.js';

/** @import {Paging, PastGame, Player} from './shapes.js' */

/** @param {PastGame} game */
function gameCell(game) {
  const board = make('a', { href: `${PREFIX}/leaderboards?rules=${game.ruleSet}` }, kindTitle(game));
  return twoLines(board, moment(game.endedAt));
}

/** @param {PastGame} game */
function resultCell({ outcome, mode, rank, seats, treasure, multiplierMilli }) {
  const carried = treasure ? ['with the treasure'] : [];
  // In a void match all share a rank, so it says nothing.
  if (rank === null || outcome === 'void')
    return twoLines(make('b', { className: outcome }, fateOf(outcome)), carried.join());
  // A match is won or lost whatever the seat's own outcome: a pot goes to rank 1, and a team falls together.
  const hasWon = rank === 1 && multiplierMilli > 0;
  const place = `${ordinal(rank)} of ${seats}`;
  const title = modeNamed(mode).isTeam ? `The team ${hasWon ? 'won' : 'lost'}` : place;
  return twoLines(
    make('b', { className: hasWon ? 'won' : '' }, title),
    [fateOf(outcome), ...carried].join(', '),
  );
}

/** @type {import('./listing.js').Layout<PastGame>} */
const LAYOUT = {
  caption: 'Games, newest first',
  whenEmpty: 'This player hasn’t finished a game yet.',
  columns: [
    { title: 'Game', className: '', contentOf: gameCell },
    { title: 'Result', className: 'result', contentOf: resultCell },
    {
      title: 'Level',
      className: 'number wide-only',
      contentOf: ({ depth }) => (depth ? figure(depth) : '–'),
    },
    {
      title: 'Time',
      className: 'number wide-only',
      contentOf: (game) => clock(game.endedAt - game.startedAt),
    },
    {
      title: 'Score',
      className: 'number wide-only',
      contentOf: ({ score }) => (score ? figure(score) : '–'),
    },
    {
      title: 'Prize',
      className: 'number paid',
      contentOf: ({ multiplierMilli }) => multiplier(multiplierMilli),
    },
    linkColumn('Replay', (game) => ({
      href: PREFIX + game.replay,
      subject: `${kindTitle(game)}, ${moment(game.endedAt)}`,
    })),
  ],
};

/** @param {Player} player */
function showPlayer(player) {
  // The name comes last, where a change of direction in it has nothing to turn around.
  document.title = `fairdelve · ${plainNameOf(player)}`;
  byId('player').replaceChildren(nameOf(player));
  byId('identity').replaceChildren('Player ', code(player.playerId));
}

/** @param {string} after */
async function fetchGames(after) {
  await loadCatalog();
  /** @type {Paging & Player & {games: PastGame[]}} */
  const page = await fetchPage(`/api${pathOfPage()}`, after);
  showPlayer(page);
  return { ...page, items: page.games };
}

showNavigation();
new Pager(new Listing()).open(LAYOUT, fetchGames);
