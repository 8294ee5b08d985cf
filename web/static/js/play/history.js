import { replayAddress, watchAddress } from '../api.js';
import { byId, code, make } from '../dom.js';
import { verdictOn } from '../fair/check_list.js';
import { downloadProof } from '../fair/download.js';
import { playersOf } from '../library.js';
import { potLine } from '../outcome.js';
import { nameOf } from '../people.js';
import { storyOf } from '../story.js';
import { moment } from '../wording.js';
import { client } from './client.js';
import { dialog, openDialog } from './dialogs.js';

/** @param {import('../library.js').SavedGame} saved */
function rowOf(saved) {
  const { gameId, savedAt, name, proof, ranOutOfTurns, seat = 0, players = playersOf(proof) } = saved;
  const { headline, figures, prize, payout, pot, isWon } = storyOf(proof, { seat, ranOutOfTurns });
  const seed = proof.gameProof?.body.seats[seat]?.clientSeed;
  const verdict = make('p', {}, verdictOn());
  void client.archive.checksOf(saved).then((checks) => verdict.replaceChildren(verdictOn(checks)));
  const command = make('div', {});
  const download = make('button', {}, 'Download proof');
  const erase = make('button', { className: 'quiet' }, 'Delete');
  const row = make(
    'li',
    {},
    make('h3', {}, headline, make('span', { className: isWon ? 'won' : '' }, prize)),
    make('p', {}, payout),
    ...(pot ? [make('p', {}, ...potLine(pot, players))] : []),
    make(
      'p',
      { className: 'aside' },
      `${moment(savedAt)} · `,
      ...(name ? [nameOf({ playerId: '', name }), ' · '] : []),
      figures,
    ),
    ...(seed ? [make('p', { className: 'aside' }, 'Seed ', code(seed))] : []),
    verdict,
    make(
      'div',
      { className: 'buttons' },
      download,
      make('a', { className: 'button', href: replayAddress(gameId) }, proof.gameProof ? 'Replay' : 'Checks'),
      erase,
    ),
    command,
  );
  download.onclick = async () => command.replaceChildren(await downloadProof(client.archive, saved));
  erase.onclick = async () => {
    if (!confirm('Delete this game? Your record of it is nowhere else.')) return;
    await client.archive.delete(saved);
    await listGames();
  };
  return row;
}

/** @param {{gameId: string, wasLeft: boolean}} game */
function rowOfOpen({ gameId, wasLeft }) {
  return make(
    'li',
    {},
    make('h3', {}, wasLeft ? 'A match that you left' : 'An unfinished game'),
    make('p', { className: 'aside' }, 'Its proof isn’t here yet. Your record is kept for it.'),
    make(
      'div',
      { className: 'buttons' },
      make('a', { className: 'button', href: watchAddress(gameId) }, 'Watch'),
    ),
  );
}

async function listGames() {
  const games = await client.games();
  const current = client.state.name === 'playing' ? client.game?.id : undefined;
  const open = client.openGames().filter(({ gameId, isOwn }) => isOwn && gameId !== current);
  const rows = [...open.map(rowOfOpen), ...games.map(rowOf)];
  byId('history-empty').hidden = rows.length > 0;
  byId('history-list').replaceChildren(...rows);
}

export async function showHistory() {
  await listGames();
  openDialog('history');
}

export function prepareHistory() {
  client.on('ending', () => dialog('history').open && listGames());
}
