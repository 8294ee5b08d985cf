// The server as a whole: whether it is paused, who is on it, the bans and the log.

import { fetchJson } from '../api.js';
import { twoLines } from '../boards/cells.js';
import { figure, kindTitle } from '../boards/labels.js';
import { loadCatalog } from '../catalog.js';
import { byId, make, setText } from '../dom.js';
import { nameOf } from '../people.js';
import { unban } from './actions.js';
import { addressOf, linkTo, quoted, show, showTable, utc } from './parts.js';

/** @import {Layout} from '../boards/listing.js' */
/** @import {LiveGame, Paging} from '../boards/shapes.js' */
/** @import {Action, Ban, Status} from './shapes.js' */

const MOST_LIVE_GAMES = 100;

/** @type {Record<string, string>} */
const DEEDS = {
  ban: 'Banned',
  unban: 'Unbanned',
  'erase-name': 'Erased the name of',
  pause: 'Paused new games',
  resume: 'Resumed new games',
  'reload-rules': 'Reloaded the rules',
  'cancel-bet': 'Cancelled the bet',
};

/** @param {Action} action */
function deedCell({ action, subject, note }) {
  return make(
    'div',
    {},
    `${DEEDS[action] ?? action} `,
    subject && linkTo(action === 'cancel-bet' ? 'bet' : 'player', subject),
    make('div', { className: 'aside' }, quoted(note)),
  );
}

/** @param {LiveGame} game */
function playersCell({ players }) {
  const links = players.map((player) =>
    make('a', { href: addressOf('player', player.playerId) }, nameOf(player)),
  );
  return make('ul', {}, ...links.map((link) => make('li', {}, link)));
}

/** @type {Layout<Action>} */
const ACTIONS = {
  caption: 'Actions, newest first',
  whenEmpty: 'Nothing has been done here yet.',
  columns: [
    {
      title: 'When (UTC), from',
      className: 'when',
      contentOf: ({ at, address }) => twoLines(utc(at), address),
    },
    { title: 'Action', className: '', contentOf: deedCell },
  ],
};

/** @type {Layout<Ban>} */
const BANS = {
  caption: 'Banned players',
  whenEmpty: 'Nobody is banned.',
  columns: [
    { title: 'Player', className: '', contentOf: ({ playerId }) => linkTo('player', playerId) },
    { title: 'Note', className: '', contentOf: ({ note }) => quoted(note) },
    {
      title: 'Lift',
      className: 'action',
      contentOf: ({ playerId }) =>
        make('button', { ariaLabel: `Unban ${playerId}`, onclick: () => unban(playerId) }, 'Unban'),
    },
  ],
};

/** @type {Layout<LiveGame>} */
const LIVE_GAMES = {
  caption: 'Live games, newest first',
  whenEmpty: 'Nobody is playing right now.',
  columns: [
    { title: 'Players', className: 'players', contentOf: playersCell },
    {
      title: 'Game',
      className: 'kind',
      contentOf: (game) => twoLines(linkTo('game', game.gameId), kindTitle(game)),
    },
  ],
};

/** @param {Status} status */
export function showStatus({ paused, online, bans, actions }) {
  byId('paused').hidden = !paused;
  byId('pause').hidden = paused;
  setText('online-count', figure(online.count));
  const items = online.players.map((id) => make('li', {}, linkTo('player', id)));
  show(
    'online',
    items.length > 0 ? make('ul', {}, ...items) : make('p', { className: 'aside' }, 'Nobody is online.'),
  );
  setText('online-rest', online.count > items.length ? `${figure(items.length)} of them are listed.` : '');
  showTable('bans', BANS, bans);
  showTable('actions', ACTIONS, actions);
}

export async function showLiveGames() {
  await loadCatalog();
  /** @type {Paging & {games: LiveGame[]}} */
  const { games, more } = await fetchJson(`/api/live?limit=${MOST_LIVE_GAMES}`);
  setText('live-count', `${games.length}${more ? '+' : ''}`);
  showTable('live', LIVE_GAMES, games);
}
