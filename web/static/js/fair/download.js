import { code, make } from '../dom.js';
import { recordOf } from './archive.js';

const MOST_PROOF_BYTES = 16 * 1024 * 1024;

/**
 * The id and the key come from the server, and go into a command that a person will paste.
 * @param {string} text
 */
function plainWord(text) {
  return text.replace(/[^0-9a-z]/gi, '');
}

/**
 * Saves a proof with this browser's record of it, and returns how to verify that file.
 * @param {string} gameId The game that was played, whichever the proof names.
 * @param {import('../protocol.js').Proof} proof
 * @param {string} key The key that should have signed it.
 */
export async function downloadProof(gameId, proof, key) {
  const record = await recordOf(gameId);
  /** @type {(entries?: object[]) => Blob} */
  const fileWith = (entries) =>
    new Blob([JSON.stringify({ ...proof, record: entries })], { type: 'application/json' });
  const whole = fileWith(record.length > 0 ? record : undefined);
  const fits = whole.size <= MOST_PROOF_BYTES;

  const name = `fairdelve-${plainWord(gameId).slice(0, 12)}.json`;
  const link = make('a', { href: URL.createObjectURL(fits ? whole : fileWith()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);

  const withRecord = fits
    ? ', with your record of the game'
    : ', without your record, which is too long to verify';
  return make(
    'div',
    { className: 'command', role: 'status' },
    make('p', {}, `Saved the proof${record.length > 0 ? withRecord : ''}. Check it offline:`),
    code(`fairdelve-verify --key ${plainWord(key)} ${name}`),
  );
}
