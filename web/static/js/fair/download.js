import { code, make, saveFile } from '../dom.js';
import { PREFIX } from '../site.js';

const WITH_RECORD = {
  included: ', with your record of the game',
  tooLong: ', without your record, which is too long to verify',
  incomplete: ', without your record, part of which couldn’t be stored',
  none: '',
};

/**
 * The id and the key come from the server, and go into a command that a person will paste.
 * @param {string} text
 */
function plainWord(text) {
  return text.replace(/[^0-9a-z]/gi, '');
}

/**
 * Saves a proof with this browser's record of it, and returns how to verify that file.
 * @param {import('../library.js').Archive} archive
 * @param {{gameId: string, proof: import('../library.js').Proof, key: string}} game The id is of the game that was
 *   played, and the key the one that should have signed it, whichever the proof names.
 */
export async function downloadProof(archive, game) {
  const { text, record } = await archive.fileOf(game);
  const name = `fairdelve-${plainWord(game.gameId).slice(0, 12)}.json`;
  saveFile(new Blob([text], { type: 'application/json' }), name);
  return make(
    'div',
    { className: 'command', role: 'status' },
    make(
      'p',
      {},
      `Saved the proof${WITH_RECORD[record]}. To check it offline, drop it on `,
      make('a', { href: `${PREFIX}/verify`, target: '_blank' }, 'fairdelve-verify.html'),
      ', or run:',
    ),
    code(`fairdelve-verify --key ${plainWord(game.key)} ${name}`),
  );
}
