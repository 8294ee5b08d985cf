// The example site and game servers as processes on 127.0.0.1, which a test may kill and start again.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { freePort } from '../web/ports.js';
import { bin } from '../web/server.js';
import { TICKET_SECRET } from '../web/tickets.js';

export const EXAMPLE = fileURLToPath(new URL('../../examples/site', import.meta.url));
export const ADMIN_TOKEN = 'a-token-of-thirty-two-bytes-or-more';
export const SECRETS = { TICKET_SECRET, ADMIN_TOKEN, TICKET_AUDIENCE: 'the-dungeon' };
/** One tiny level, which a walk of a few steps wins. */
export const TINY = {
  DUNGEON_GENERATORS: 'rooms',
  DUNGEON_LEVELS: '1',
  DUNGEON_WIDTH: '14',
  DUNGEON_HEIGHT: '10',
  DUNGEON_ROOM_WIDTH_MIN: '2',
  DUNGEON_ROOM_WIDTH_MAX: '4',
  DUNGEON_ROOM_HEIGHT_MIN: '2',
  DUNGEON_ROOM_HEIGHT_MAX: '3',
  DUNGEON_CORRIDOR_MIN: '1',
  DUNGEON_CORRIDOR_MAX: '2',
  DUNGEON_DEAD_ENDS: '0',
  TREASURE_DETOUR: '0',
  DIFFICULTY_PRESET: 'easy',
  MOVE_COOLDOWN_MS: '0',
  MAX_LAG_MS: '3600000',
  RATE_LIMITS: 'off',
};

export async function eventually(what, isSo, patienceMs = 60_000) {
  for (const from = Date.now(); !(await isSo()); await sleep(50)) {
    if (Date.now() - from > patienceMs) throw new Error(`It never came true that ${what}.`);
  }
}

export class Program {
  /** All that it has printed, over all its lives. */
  output = '';
  kills = 0;

  constructor(command, env, { port, readyAt, stopWith = 'SIGKILL', ...options }) {
    Object.assign(this, { command, env, port, readyAt, stopWith, options, url: `http://127.0.0.1:${port}` });
  }

  get isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  async start() {
    const from = this.output.length;
    this.child = spawn(this.command[0], this.command.slice(1), { env: this.env, ...this.options });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on('data', (text) => (this.output += text));
    await eventually(`${this.command[0]} is ready`, () => {
      if (!this.isRunning) throw new Error(`It did not start: ${this.output.slice(from)}`);
      return this.readyAt.test(this.output.slice(from));
    });
    return this;
  }

  async stop() {
    if (this.isRunning && this.child.kill(this.stopWith)) await once(this.child, 'exit');
  }

  async kill() {
    if (!this.isRunning) throw new Error(`It has ended by itself: ${this.output.slice(-2000)}`);
    this.kills++;
    await this.stop();
  }
}

/** A folder and the programs in it, until the test ends. */
export class Stage {
  folder = mkdtempSync(join(tmpdir(), 'fairdelve-site-'));
  #programs = [];

  constructor(t) {
    t.after(async () => {
      for (const program of this.#programs.reverse()) await program.stop();
      rmSync(this.folder, { recursive: true });
    });
  }

  start(command, env, options) {
    this.#programs.push(new Program(command, env, options));
    return this.#programs.at(-1).start();
  }

  async startServer(settings) {
    const port = await freePort();
    const env = {
      ...SECRETS,
      ...TINY,
      DATA_DIR: join(this.folder, 'data'),
      LOG_LEVEL: 'error',
      PORT: port,
      ...settings,
    };
    const server = await this.start([join(bin, 'fairdelve-server')], env, { port, readyAt: /with key \w+/ });
    return Object.assign(server, { key: server.output.match(/with key (\w+)/)[1] });
  }

  async startSite(server, settings = {}) {
    const port = settings.SITE_PORT ?? (await freePort());
    const env = {
      ...SECRETS,
      GAME_URL: server.url,
      SITE_DATABASE: join(this.folder, 'site.sqlite'),
      SITE_PORT: port,
      POLL_MS: '100',
      ...settings,
    };
    return this.start([process.execPath, join(EXAMPLE, 'main.js')], env, { port, readyAt: /Open http/ });
  }
}
