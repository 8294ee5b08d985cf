// Ed25519 as libsodium 1.0.18 judges it, so that a page and fairdelve-verify never differ on a signature. The
// library's own `verify` multiplies the equation by the cofactor, and takes an R of small order.

import { ed25519 } from '@noble/curves/ed25519';
import { bytesToHex, bytesToNumberLE, concatBytes, equalBytes } from '@noble/curves/utils';
import { sha512 } from '@noble/hashes/sha2';

const { Point } = ed25519;
/** A game has one key and many receipts, so a table of the key's multiples soon pays for itself. */
const KEY_TABLE_BITS = 4;

/** @type {{hex: string, point?: typeof Point.BASE} | undefined} */
let latestKey;

/**
 * Nothing unless it is the one encoding of a point, and that isn't of small order.
 * @param {Uint8Array} key
 */
function pointOf(key) {
  try {
    const point = Point.fromBytes(key);
    return point.isSmallOrder() ? undefined : point.precompute(KEY_TABLE_BITS);
  } catch {
    return undefined;
  }
}

/** Makes the base point's table, which the first signature would otherwise wait for. */
export function prepareSignatures() {
  Point.BASE.multiplyUnsafe(2n);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 * @param {Uint8Array} signature
 */
export function signatureHolds(key, message, signature) {
  const hex = bytesToHex(key);
  if (latestKey?.hex !== hex) latestKey = { hex, point: pointOf(key) };
  const r = signature.subarray(0, 32);
  const s = bytesToNumberLE(signature.subarray(32));
  if (!latestKey.point || !Point.Fn.isValid(s)) return false;
  const challenge = Point.Fn.create(bytesToNumberLE(sha512(concatBytes(r, key, message))));
  const expected = Point.BASE.multiplyUnsafe(s).subtract(latestKey.point.multiplyUnsafe(challenge));
  return !expected.isSmallOrder() && equalBytes(expected.toBytes(), r);
}
