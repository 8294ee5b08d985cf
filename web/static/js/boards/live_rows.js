import { watchAddress } from '../api.js';
import { make } from '../dom.js';
import { nameOf, plainNameOf } from '../people.js';
import { clock, counted } from '../wording.js';
import { linkColumn, rowOf, twoLines } from './cells.js';
import { figure, kindTitle } from './labels.js';

/** @import {LiveGame} from './shapes.js' */

/** @param {LiveGame} game */
function playersCell({ players }) {
  return make('ul', {}, ...players.map((player) => make('li', {}, nameOf(player))));
}

/** @param {LiveGame} game */
function gameCell(game) {
  const age = game.startedAt ? `${clock(Date.now() - game.startedAt)} in` : 'starting';
  return twoLines(kindTitle(game), `${counted(game.maxDepth, 'level')} · ${age}`);
}

/** @type {import('./cells.js').Column<LiveGame>[]} */
export const LIVE_COLUMNS = [
  { title: 'Players', className: 'players', contentOf: playersCell },
  { title: 'Game', className: 'kind', contentOf: gameCell },
  { title: 'Watching', className: 'number wide-only', contentOf: ({ spectators }) => figure(spectators) },
  linkColumn('Watch', ({ gameId, players }) => ({
    href: watchAddress(gameId),
    subject: players.map(plainNameOf).join(', '),
  })),
];

/**
 * @param {HTMLTableRowElement} row
 * @param {HTMLTableRowElement} fresh
 */
function updateCells(row, fresh) {
  [...fresh.cells].forEach((cell, column) => {
    const old = row.cells[column];
    if (!old.isEqualNode(cell) && !old.contains(document.activeElement)) old.replaceWith(cell);
  });
}

/**
 * Changes only what differs, and never moves a row, which would lose the focus. So a row that has the focus
 * outstays its game.
 * @param {HTMLTableSectionElement} body
 * @param {LiveGame[]} games Always in the same order.
 */
export function updateRows(body, games) {
  const liveIds = new Set(games.map(({ gameId }) => gameId));
  const shown = new Map([...body.rows].map((row) => [row.dataset.gameId ?? '', row]));
  for (const [gameId, row] of shown) {
    row.classList.toggle('gone', !liveIds.has(gameId));
    if (!liveIds.has(gameId) && !row.contains(document.activeElement)) row.remove();
  }
  /** @type {HTMLTableRowElement | undefined} */
  let above;
  for (const game of games) {
    const fresh = rowOf(LIVE_COLUMNS, game);
    fresh.dataset.gameId = game.gameId;
    const row = shown.get(game.gameId);
    if (row) updateCells(row, fresh);
    else body.insertBefore(fresh, above ? above.nextSibling : body.firstChild);
    above = row ?? fresh;
  }
}
