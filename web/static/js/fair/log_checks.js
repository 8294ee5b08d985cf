// Reads a checkpoint of the log, which is a C2SP signed note, and traces it to the server's key.

import { runAll } from './checks.js';
import { hexOfBase64, isSignedBy, isTextSignedBy, noteKeyId } from './crypto.js';

/** @typedef {{body: {kind: string, serverKey: string, logKey: string}, signature: string}} Voucher */
/** @typedef {{checkpoint: string, logKey: string, vouchers: Voucher[], serverKey: string}} SignedLog */

const ED25519_TYPE = '01';

/**
 * @param {string} note
 * @returns {{text: string, origin: string, size: string, root: string, signatures: string[]} | undefined}
 */
export function readCheckpoint(note) {
  const parts = /^((.+)\n(0|[1-9]\d*)\n([A-Za-z0-9+/]{43}=)\n(?:.+\n)*)\n((?:— .+\n)+)$/.exec(note);
  if (!parts) return undefined;
  const [, text, origin, size, root, signatures] = parts;
  return { text, origin, size, root, signatures: signatures.trimEnd().split('\n') };
}

/** @param {string} logKey */
async function readKey(logKey) {
  const [, name = '', id = '', base64 = ''] = /^([^+]+)\+([0-9a-f]{8})\+(.+)$/.exec(logKey) ?? [];
  const typedKey = hexOfBase64(base64);
  if (!typedKey.startsWith(ED25519_TYPE) || (await noteKeyId(name, typedKey)) !== id)
    throw new Error('the log’s key is malformed');
  return { name, id, keyHex: typedKey.slice(ED25519_TYPE.length) };
}

/** @param {SignedLog} log */
async function checkCheckpoint({ checkpoint, logKey }) {
  const note = readCheckpoint(checkpoint);
  if (!note) throw new Error('the checkpoint is malformed');
  const { name, id, keyHex } = await readKey(logKey);
  if (note.origin !== name) throw new Error('the checkpoint is of another log');
  // Witnesses may have added signatures of their own.
  const signature = note.signatures
    .map((line) => line.split(' '))
    .map(([, signer, base64]) => (signer === name ? hexOfBase64(base64) : ''))
    .find((hex) => hex.startsWith(id));
  if (!signature || !(await isTextSignedBy(note.text, signature.slice(id.length), keyHex)))
    throw new Error('the checkpoint isn’t signed by the log’s key, or was changed');
  return 'the log’s key signed this size and this root';
}

/** @param {SignedLog} log */
async function checkVoucher({ logKey, vouchers, serverKey }) {
  const voucher = vouchers.find(
    ({ body }) => body.kind === 'logKey' && body.serverKey === serverKey && body.logKey === logKey,
  );
  if (!voucher || !(await isSignedBy(voucher, serverKey)))
    throw new Error('the server’s key hasn’t vouched for the log’s key');
  return 'the key that signs the games vouches for the log’s key';
}

/** @param {SignedLog} log */
export function checkLog(log) {
  return runAll({ Checkpoint: () => checkCheckpoint(log), Voucher: () => checkVoucher(log) });
}
