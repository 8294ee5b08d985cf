import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** @import {AddressInfo, Socket} from 'node:net' */

/** A network between a client and a server on this machine, which can be slow, held up, cut or silent. */
export class Relay {
  roundTripMs = 0;
  /** Whether new connections are silent from the start. */
  isDark = false;
  /** Whether `hold` has kept anything back. */
  isHolding = false;
  port = 0;
  url = '';
  /** @type {((bytes: Buffer) => void) | undefined} Overhears the server. */
  onServerBytes;
  /** @type {Set<{ends: Socket[], isSilent: boolean}>} */
  #pairs = new Set();
  /** @type {{client?: Promise<void>, server?: Promise<void>}} */
  #holds = {};
  #listener = createServer({ noDelay: true });

  /**
   * It lasts until the test ends.
   * @param {import('node:test').TestContext} t
   * @param {{port: number}} server
   */
  static async start(t, server) {
    const relay = new Relay();
    await relay.listen(server.port);
    t.after(() => relay.close());
    return relay;
  }

  /** @param {number} serverPort */
  async listen(serverPort) {
    this.#listener.on('connection', (near) => this.#join(near, serverPort)).listen(0, '127.0.0.1');
    await once(this.#listener, 'listening');
    this.port = /** @type {AddressInfo} */ (this.#listener.address()).port;
    this.url = `http://127.0.0.1:${this.port}`;
  }

  /** What is on its way is lost. */
  cut() {
    for (const { ends } of this.#pairs) for (const end of ends) end.destroy();
    this.#pairs.clear();
  }

  /** The connections that there are stay open, and carry nothing any more. */
  silence() {
    for (const pair of this.#pairs) pair.isSilent = true;
  }

  /**
   * Keeps back what one side says after a handshake, until the function that it returns is called.
   * @param {'client' | 'server'} side
   */
  hold(side) {
    this.isHolding = false;
    let release = () => {};
    this.#holds[side] = new Promise((resolve) => (release = resolve));
    return release;
  }

  close() {
    this.cut();
    this.#listener.close();
  }

  /**
   * @param {Socket} near
   * @param {number} serverPort
   */
  #join(near, serverPort) {
    const far = connect({ port: serverPort, host: '127.0.0.1', noDelay: true });
    const pair = { ends: [near, far], isSilent: this.isDark };
    this.#pairs.add(pair);
    far.on('data', (bytes) => this.onServerBytes?.(bytes));
    for (const [from, to] of [pair.ends, [far, near]]) {
      /** @type {Promise<unknown>} */
      let passed = Promise.resolve();
      let chunks = 0;
      /** @param {() => unknown} deed */
      const pass = (deed) => {
        const due = this.roundTripMs && new Promise((resolve) => setTimeout(resolve, this.roundTripMs / 2));
        const held = chunks++ > 0 && this.#holds[from === near ? 'client' : 'server'];
        if (held) this.isHolding = true;
        passed = Promise.all([passed, due, held]).then(() => pair.isSilent || deed());
      };
      from.on('data', (bytes) => pass(() => to.write(bytes)));
      from.on('close', () => pass(() => to.end()));
      from.on('error', () => undefined);
    }
  }
}
