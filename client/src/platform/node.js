import { readFile } from 'node:fs/promises';
import NodeSocket from 'ws';

/**
 * Node.js has a WebSocket of its own only from version 22.
 * @param {string} url
 */
export function openSocket(url) {
  // An error is followed by `close`, and would otherwise end the process.
  const socket = new NodeSocket(url).on('error', () => undefined);
  return /** @type {WebSocket} */ (/** @type {unknown} */ (socket));
}

/**
 * Closing in good order would keep the process waiting for a peer that may be gone.
 * @param {WebSocket} socket
 */
export function dropSocket(socket) {
  /** @type {NodeSocket} */ (/** @type {unknown} */ (socket)).terminate();
}

/** @returns {Promise<Uint8Array>} */
export function readModule() {
  return readFile(new URL('../../dist/verifier.wasm', import.meta.url));
}
