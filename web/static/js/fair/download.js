import { fetchProof } from '../api.js';
import { code, make, saveFile } from '../dom.js';
import { statementsOf } from '../protocol.js';
import { recordOf } from './archive.js';
import { canonical } from './crypto.js';

/** @import {Proof} from '../protocol.js' */

const MOST_PROOF_BYTES = 16 * 1024 * 1024;
const LOG_WAIT_MS = 600;

/**
 * The id and the key come from the server, and go into a command that a person will paste.
 * @param {string} text
 */
function plainWord(text) {
  return text.replace(/[^0-9a-z]/gi, '');
}

/** @param {object} content */
function fileOf(content) {
  return new Blob([JSON.stringify(content)], { type: 'application/json' });
}

/**
 * What shows that the proof's statements are in the server's log. A download can do without.
 * @param {string} gameId
 * @param {Proof} proof
 * @returns {Promise<Proof['log']>}
 */
function logOf(gameId, proof) {
  const fetched = fetchProof(gameId)
    .then((served) =>
      canonical(statementsOf(served)) === canonical(statementsOf(proof)) ? served.log : undefined,
    )
    .catch(() => undefined);
  return Promise.race([fetched, new Promise((resolve) => setTimeout(resolve, LOG_WAIT_MS))]);
}

/**
 * Saves a proof with this browser's record of it, and returns how to verify that file.
 * @param {string} gameId The game that was played, whichever the proof names.
 * @param {Proof} proof
 * @param {string} key The key that should have signed it.
 */
export async function downloadProof(gameId, proof, key) {
  const [record, log] = await Promise.all([recordOf(gameId), proof.log ?? logOf(gameId, proof)]);
  /** @type {(extras: object) => Blob | undefined} */
  const fileWith = (extras) => {
    const file = fileOf({ ...statementsOf(proof), ...extras });
    return file.size <= MOST_PROOF_BYTES ? file : undefined;
  };
  const own = { record: record.length > 0 ? record : undefined };
  // What the server adds must never crowd out the record.
  const whole = fileWith({ log, ...own }) ?? fileWith(own);
  const file = whole ?? fileWith({ log }) ?? fileOf(statementsOf(proof));

  const name = `fairdelve-${plainWord(gameId).slice(0, 12)}.json`;
  saveFile(file, name);

  const withRecord = whole
    ? ', with your record of the game'
    : ', without your record, which is too long to verify';
  return make(
    'div',
    { className: 'command', role: 'status' },
    make('p', {}, `Saved the proof${record.length > 0 ? withRecord : ''}. Check it offline:`),
    code(`fairdelve-verify --key ${plainWord(key)} ${name}`),
  );
}
