import { readModule } from '#platform';
import { ask } from './host.js';
import { Verifier } from './verifier.js';

/**
 * A verifier that runs in the caller's thread.
 * @param {() => Promise<Uint8Array>} [read] Gives `verifier.wasm`, by default the package's own.
 */
export function createVerifier(read = readModule) {
  return new Verifier(async () => {
    const module = await WebAssembly.compile(new Uint8Array(await read()));
    return (file, question) => ask(module, file, question);
  });
}
