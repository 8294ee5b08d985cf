import { replayAddress } from '../api.js';
import { byId, code, make } from '../dom.js';
import { deleteGame, savedGames } from '../fair/archive.js';
import { verdictOn } from '../fair/check_list.js';
import { downloadProof } from '../fair/download.js';
import { multiplier, storyOf } from '../wording.js';
import { openDialog } from './dialogs.js';

/** @param {import('../fair/archive.js').SavedGame} saved */
function rowOf({ gameId, savedAt, name, key, proof, checks, ranOutOfTurns }) {
  const { headline, figures } = storyOf(proof, ranOutOfTurns);
  const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const command = make('div', {});
  const download = make('button', {}, 'Download proof');
  const erase = make('button', { className: 'quiet' }, 'Delete');
  const row = make(
    'li',
    {},
    make('h3', {}, headline, make('span', {}, multiplier(proof.result.body.seats[0].multiplierMilli))),
    make('p', { className: 'aside' }, [when, name, figures].filter(Boolean).join(' · ')),
    make('p', { className: 'aside' }, 'Seed ', code(proof.gameProof.body.seats[0].clientSeed)),
    verdictOn(checks),
    make(
      'div',
      { className: 'buttons' },
      download,
      make('a', { className: 'button', href: replayAddress(gameId) }, 'Replay'),
      erase,
    ),
    command,
  );
  download.onclick = async () => command.replaceChildren(await downloadProof(gameId, proof, key));
  erase.onclick = async () => {
    if (!confirm('Delete this game? Your record of it is nowhere else.')) return;
    await deleteGame(gameId);
    await showHistory();
  };
  return row;
}

export async function showHistory() {
  const games = await savedGames();
  byId('history-empty').hidden = games.length > 0;
  byId('history-list').replaceChildren(...games.map(rowOf));
  openDialog('history');
}
