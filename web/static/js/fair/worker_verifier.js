import { Verifier } from '../library.js';

/** @type {{createScriptURL: (url: string) => string} | undefined} The one that the pages' policy allows. */
const trusted = Reflect.get(globalThis, 'trustedTypes')?.createPolicy('verifier', {
  createScriptURL: String,
});

/**
 * @param {Worker} worker
 * @param {unknown} message
 */
function post(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error('its script can’t be run'));
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.failure === undefined) resolve(data);
      else reject(new Error(data.failure));
    };
  });
}

/**
 * A verifier that runs off the page's main thread.
 * @param {() => Promise<{script: string, module: Uint8Array}>} load Gives the worker's address, and the module.
 */
export function workerVerifier(load) {
  return new Verifier(async () => {
    const { script, module } = await load();
    const worker = new Worker(trusted?.createScriptURL(script) ?? script);
    await post(worker, module).catch((error) => {
      worker.terminate();
      throw error;
    });
    return (file, question) => post(worker, { file, question });
  });
}
