// Signatures on which implementations of Ed25519 differ.

import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519';
import { bytesToHex, bytesToNumberLE, concatBytes, hexToBytes, numberToBytesLE } from '@noble/curves/utils';
import { sha512 } from '@noble/hashes/sha2';
import { canonical } from './cheat.js';

const { Point } = ed25519;
const SMALL_ORDER = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
const [SECRET, NONCE] = [0x5ec2e7n, 0x202cen];
const times = (scalar) => Point.BASE.multiplyUnsafe(scalar);
/** The identity and a point of order 4, each with the field's prime added to its y. */
const UNREDUCED = ['ee', 'ed'].map((low) => hexToBytes(`${low}${'ff'.repeat(30)}7f`));

function* cases() {
  const honest = { secret: SECRET, nonce: NONCE, key: times(SECRET).toBytes(), r: times(NONCE).toBytes() };
  yield { ...honest, excess: Point.Fn.ORDER };
  for (const small of SMALL_ORDER) {
    const key = times(SECRET).add(small).toBytes();
    yield { ...honest, key: small.toBytes(), secret: 0n };
    for (const other of SMALL_ORDER) {
      yield { ...honest, key, r: times(NONCE).add(other).toBytes() };
      yield { ...honest, key, r: other.toBytes(), nonce: 0n };
    }
  }
  for (const bytes of UNREDUCED) {
    yield { ...honest, key: bytes, secret: 0n };
    yield { ...honest, r: bytes, nonce: 0n };
  }
}

/** Copies of a proof whose offer is signed in each of those ways. Its other statements are then another key's. */
export function withOddSignatures(proof) {
  return [...cases()].map(({ secret, nonce, key, r, excess = 0n }) => {
    const body = { ...proof.offer.body, serverKey: bytesToHex(key) };
    const message = Buffer.from(`fairdelve/v1\n${canonical(body)}`);
    const challenge = Point.Fn.create(bytesToNumberLE(sha512(concatBytes(r, key, message))));
    const s = Point.Fn.create(nonce + challenge * secret) + excess;
    return { ...proof, offer: { body, signature: bytesToHex(concatBytes(r, numberToBytesLE(s, 32))) } };
  });
}
