// One player: their standing, their bets and their games.

import { fetchJson, playerAddress } from '../api.js';
import { twoLines } from '../boards/cells.js';
import { kindTitle } from '../boards/labels.js';
import { loadCatalog } from '../catalog.js';
import { byId, code, make, setFacts } from '../dom.js';
import { fateOf } from '../people.js';
import { multiplier } from '../wording.js';
import { ban, eraseName, unban } from './actions.js';
import { showBets } from './bets.js';
import { linkTo, quoted, showTable, utc } from './parts.js';
import { ask, ifKnown } from './requests.js';

/** @import {Paging} from '../boards/shapes.js' */
/** @import {PlayerFile} from './shapes.js' */
/** @typedef {import('../boards/shapes.js').PastGame & {gameId: string}} PastGame */

/** @type {import('../boards/listing.js').Layout<PastGame>} */
const GAMES = {
  caption: 'Games, newest first',
  whenEmpty: 'No finished games.',
  columns: [
    {
      title: 'Game',
      className: '',
      contentOf: (game) => twoLines(linkTo('game', game.gameId), kindTitle(game)),
    },
    { title: 'Ended (UTC)', className: '', contentOf: ({ endedAt }) => utc(endedAt) },
    {
      title: 'Result',
      className: 'number',
      contentOf: ({ outcome, multiplierMilli }) => twoLines(fateOf(outcome), multiplier(multiplierMilli)),
    },
  ],
};

/**
 * Nothing if the server has no record of them.
 * @param {string} playerId
 */
export async function fetchPlayer(playerId) {
  const path = `players/${encodeURIComponent(playerId)}`;
  /** @type {PlayerFile | undefined} */
  const file = await ifKnown(ask(path));
  if (!file) return undefined;
  await loadCatalog();
  /** @type {(Paging & {games: PastGame[]}) | undefined} */
  const past = await ifKnown(fetchJson(`/api/${path}`));
  return { ...file, games: past?.games ?? [], more: past?.more ?? false };
}

/**
 * @param {string} playerId
 * @param {Awaited<ReturnType<typeof fetchPlayer>>} file Without one, they can still be banned before their first game.
 */
export function showPlayer(playerId, file) {
  const { name = null, banned = false, bets = [], games = [], more = false } = file ?? {};
  const standing = file ? 'May play' : 'No record: nobody with this id has begun a game';
  setFacts(byId('player-facts'), [
    ['Id', code(playerId)],
    ['Name', name ? quoted(name) : make('span', { className: 'unnamed' }, 'None')],
    ['Standing', banned ? make('b', { className: 'loss' }, 'Banned') : standing],
  ]);
  Object.assign(byId('ban'), { hidden: banned, onclick: () => ban(playerId) });
  Object.assign(byId('unban'), { hidden: !banned, onclick: () => unban(playerId) });
  // Also without a name, since a hidden one isn't sent.
  Object.assign(byId('erase'), { hidden: !file, onclick: () => eraseName(playerId) });
  Object.assign(byId('older-games'), { hidden: !more, href: playerAddress(playerId) });
  showBets('player-bets', bets, 'game');
  showTable('player-games', GAMES, games);
}
