import { downloadFile } from '../library.js';
import { workerVerifier } from './worker_verifier.js';

const FOLDER = new URL('../../verifier/', import.meta.url);

/** The verifier that comes from the same server as the page. */
export const verifier = workerVerifier(async () => {
  const [script, module] = ['worker.js', 'verifier.wasm'].map((name) => new URL(name, FOLDER).href);
  // A worker waits for its script without limit, so that goes into the cache first.
  const [bytes] = await Promise.all([downloadFile(module), downloadFile(script)]);
  return { script, module: bytes };
});
