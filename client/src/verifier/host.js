// Runs the WebAssembly verifier, and supplies what fairness/module/host.hpp declares.

import { chacha20 } from '@noble/ciphers/chacha';
import { hmac } from '@noble/hashes/hmac';
import { sha256 } from '@noble/hashes/sha2';
import { signatureHolds } from './signature.js';

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(work: number) => void} module_work
 * @property {(...spans: number[]) => void} module_ask
 */
/** @typedef {(at: number, size: number) => Uint8Array} Memory */
/** @typedef {Record<string, (...numbers: number[]) => unknown>} Imports */

/** What a C++ exception is while it passes through JavaScript. */
const UNWINDING = Symbol('unwinding');

/**
 * @param {Memory} bytes
 * @returns {Imports}
 */
function cryptographyOn(bytes) {
  /** @type {ReturnType<typeof sha256.create>[]} */
  const hashes = [];
  return {
    host_sha256: (text, size, digest) => bytes(digest, 32).set(sha256(bytes(text, size))),
    host_hmac_sha256: (key, keySize, text, size, tag) =>
      bytes(tag, 32).set(hmac(sha256, bytes(key, keySize), bytes(text, size))),
    host_chacha20: (key, nonce, firstBlock, stream, size) =>
      bytes(stream, size).set(
        chacha20(bytes(key, 32), bytes(nonce, 12), new Uint8Array(size), undefined, firstBlock),
      ),
    host_signature_holds: (key, text, size, signature) =>
      signatureHolds(bytes(key, 32), bytes(text, size), bytes(signature, 64)),
    host_begin_hash: () => hashes.push(sha256.create()) - 1,
    host_add_to_hash: (hash, text, size) => hashes[hash].update(bytes(text, size)),
    host_hash_so_far: (hash, digest) => bytes(digest, 32).set(hashes[hash].clone().digest()),
  };
}

/**
 * @param {Memory} bytes
 * @returns {Imports}
 */
function base64On(bytes) {
  /** @type {(convert: (text: string) => string) => Imports[string]} */
  const through = (convert) => (from, size, to) => {
    try {
      const converted = convert(Array.from(bytes(from, size), (byte) => String.fromCharCode(byte)).join(''));
      bytes(to, converted.length).set(Uint8Array.from(converted, (character) => character.charCodeAt(0)));
      return converted.length;
    } catch {
      return 0;
    }
  };
  return { host_to_base64: through(btoa), host_from_base64: through(atob) };
}

/** The C library reaches for the system only to say why it gives up. */
const NO_SYSTEM = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error('it ran out of memory');
    },
  },
);

/**
 * Puts one question to a new instance. fairness/module/exports.cpp has the questions and their answers.
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} file
 * @param {object} question
 * @returns {Promise<unknown>}
 */
export async function ask(module, file, question) {
  /** @type {Memory} */
  const bytes = (at, size) => new Uint8Array(exports.memory.buffer, at >>> 0, size);
  let answer = '';
  /** @type {Imports} */
  const env = {
    ...cryptographyOn(bytes),
    ...base64On(bytes),
    host_unwind() {
      throw UNWINDING;
    },
    host_attempt(work) {
      try {
        exports.module_work(work);
        return true;
      } catch (thrown) {
        if (thrown !== UNWINDING) throw thrown;
        return false;
      }
    },
    host_answer: (json, size) => (answer = new TextDecoder().decode(bytes(json, size))),
  };
  const instance = await WebAssembly.instantiate(module, { env, wasi_snapshot_preview1: NO_SYSTEM });
  const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  /** @param {Uint8Array} content */
  const place = (content) => {
    const at = exports.malloc(content.length);
    bytes(at, content.length).set(content);
    return [at, content.length];
  };
  exports._initialize();
  exports.module_ask(...place(file), ...place(new TextEncoder().encode(JSON.stringify(question))));
  return JSON.parse(answer);
}
