// What differs between a browser and Node.js. package.json picks this file or the other as `#platform`.

import { downloadFile } from '../download.js';

/** @param {string} url */
export function openSocket(url) {
  return new WebSocket(url);
}

/** @param {WebSocket} socket */
export function dropSocket(socket) {
  socket.close();
}

export function readModule() {
  return downloadFile(new URL('../../dist/verifier.wasm', import.meta.url).href);
}
