// Keeps the verifier off a page's main thread. The first message is the module's bytes, and each later one is a
// question. Every message brings the port for its answer.

import { ask } from '../../client/src/verifier/host.js';
import { prepareSignatures } from '../../client/src/verifier/signature.js';

/** @type {WebAssembly.Module} */
let module;

/** @param {Uint8Array<ArrayBuffer> | {file: Uint8Array, question: object}} message */
async function answer(message) {
  if ('file' in message) return ask(module, message.file, message.question);
  const compiling = WebAssembly.compile(message);
  prepareSignatures();
  module = await compiling;
  return {};
}

addEventListener('message', async ({ data, ports: [port] }) =>
  port.postMessage(await answer(data).catch((error) => ({ failure: `${error}` }))),
);
