import { Client, troubleWith } from './client.js';
import { TryLater } from './errors.js';
import { createVerifier } from './verifier/in_thread.js';

export * from './core.js';
export { createVerifier };

/** Loaded when it is first asked. */
const sharedVerifier = createVerifier();

/**
 * Gives a client that is online, and that has resumed the player's game if there is one. It throws if the first
 * try fails. From then on the client comes back by itself.
 * @param {string} address
 * @param {Partial<import('./client.js').ClientOptions> & {name?: string, ticket?: string, token?: string}} [options]
 * @returns {Promise<Client>}
 */
export async function connect(address, { name, ticket, token, verifier = sharedVerifier, ...options } = {}) {
  const client = new Client(address, { verifier, ...options });
  /** @type {(() => void)[]} */
  const listening = [];
  try {
    await new Promise((resolve, reject) => {
      const look = () => {
        const { connection, state } = client;
        const trouble =
          connection.name === 'offline'
            ? new TryLater(`${client.api.url} can’t be reached.`)
            : troubleWith(connection);
        if (trouble) reject(trouble);
        else if (state.name !== 'offline' && state.name !== 'resuming') resolve(undefined);
      };
      client.connect({ ticket, token });
      listening.push(client.on('connection', look), client.on('state', look));
      if (name !== undefined) client.rename(name);
    });
    return client;
  } catch (error) {
    client.close();
    throw error;
  } finally {
    for (const stop of listening) stop();
  }
}
