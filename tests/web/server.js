import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { freePort } from './ports.js';

export const bin = process.env.FAIRDELVE_BIN ?? fileURLToPath(new URL('../../build/bin', import.meta.url));

/** Small levels that any careful walk wins, with no hurry. */
const CALM = {
  DIFFICULTY_PRESET: 'easy',
  DUNGEON_LEVELS: '2',
  MONSTER_SPEED: '0',
  MOVE_COOLDOWN_MS: '0',
  MAX_LAG_MS: '3600000',
  GAME_START_GRACE_MS: '3600000',
  RATE_LIMITS: 'off',
  REVEAL_MS: '600000',
};

/** Of a witness that nobody runs. */
export const STRANGERS_KEY = 'stranger.example+57f2143b+BKIDe/Gmm8nj2N6vU2U1s84atYTI0j04XPOEhuBsHueS';

/** The real server, on a free port of 127.0.0.1, until the test ends. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), 'fairdelve-web-'));

  static async start(t, settings = {}) {
    const server = new Server();
    t.after(async () => {
      await server.stop();
      rmSync(server.folder, { recursive: true });
    });
    server.port = await freePort();
    server.settings = { ...CALM, DATA_DIR: join(server.folder, 'data'), ...settings };
    await server.restart();
    return server;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get privateKey() {
    return JSON.parse(readFileSync(join(this.settings.DATA_DIR, 'keys.json'))).signingKeys[0].privateKey;
  }

  /** On the same port. */
  async restart(changes = {}) {
    await this.stop();
    Object.assign(this.settings, changes, { PORT: `${this.port}`, LOG_LEVEL: 'error' });
    this.child = spawn(join(bin, 'fairdelve-server'), {
      env: this.settings,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    for await (const line of createInterface(this.child.stdout)) {
      [, this.key] = line.match(/ with key (\w+)/);
      return;
    }
    throw new Error('The server did not start.');
  }

  async rotateKey() {
    await this.stop();
    execFileSync(join(bin, 'fairdelve-server'), ['rotate-key'], { env: this.settings });
    await this.restart();
  }

  async stop() {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  /** Starts real witnesses, and restarts with a policy that needs them all. Gives that policy's lines. */
  async addWitnesses(t, names) {
    const lines = [];
    for (const name of names) {
      const words = ['witness', this.url, '--name', name, '--state', name, '--port', '0'];
      const witness = spawn(join(bin, 'fairdelve-verify'), words, {
        cwd: this.folder,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      t.after(() => witness.kill('SIGKILL'));
      for await (const line of createInterface(witness.stdout)) {
        if (line.startsWith('witness ') && lines.push(line)) break;
      }
    }
    lines.push(`group everyone all ${names.join(' ')}`, 'quorum everyone');
    writeFileSync(join(this.folder, 'policy'), lines.join('\n'));
    await this.restart({ WITNESS_POLICY_FILE: join(this.folder, 'policy') });
    return lines;
  }

  /** From a backup of this moment. */
  async restore(reason) {
    const run = (...words) =>
      execFileSync(join(bin, 'fairdelve-server'), words, { env: this.settings, cwd: this.folder });
    await this.stop();
    run('backup', 'latest');
    rmSync(this.settings.DATA_DIR, { recursive: true });
    run('restore', 'latest', '--reason', reason);
    await this.restart();
  }

  /** Has bots play in a private room, or else the public queue, until the test ends. */
  seatBot(t, mode, room, players = 1) {
    const words = ['--match', mode, ...(room ? ['--room', room] : []), '--players', `${players}`, this.url];
    const bot = spawn(join(bin, 'fairdelve-bot'), words, { cwd: this.folder, stdio: 'ignore' });
    t.after(() => bot.kill('SIGKILL'));
  }

  /** Runs one of the programs in the server's folder. Throws unless it succeeds. */
  run(program, ...words) {
    return execFileSync(join(bin, program), words, { cwd: this.folder, encoding: 'utf8' });
  }
}
