// What the first release stored: two finished games and a live one, and the state of an audit that saw them.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Server, bin } from '../web/server.js';
import { startPostgres } from './postgres.js';
import { Stage, eventually } from './programs.js';

const LIVE_GAME = 'f878c8426dbd6b3d710b1b263253e7ec';
const golden = (name) => fileURLToPath(new URL(`../golden/stores/${name}`, import.meta.url));

/** Goes on from the released audit's state. */
function audit(server, ...words) {
  copyFileSync(golden('audit-1.sqlite'), join(server.folder, 'audit'));
  return JSON.parse(
    server.run('fairdelve-verify', 'audit', server.url, '--json', '--state', 'audit', ...words),
  );
}

test('its backup is restored with every finished game, and its audit goes on', async (t) => {
  const server = await Server.start(t);
  await server.stop();
  rmSync(server.settings.DATA_DIR, { recursive: true });
  execFileSync(join(bin, 'fairdelve-server'), ['restore', golden('backup-3.sqlite')], {
    env: server.settings,
  });
  await server.restart();
  const [newLog] = /\w+(?=\+)/.exec(await (await fetch(`${server.url}/log/key`)).text());
  const { valid, resumedAt, figures, restarts } = audit(server, '--accept-restart', newLog);
  assert.deepEqual([valid, resumedAt, figures.games, figures.dropped, restarts[0].gone], [true, 10, 2, 1, 0]);
});

test('its PostgreSQL database opens whole, its live game ends and verifies, and its audit goes on', async (t) => {
  const stage = new Stage(t);
  const DATABASE_URL = await startPostgres(stage);
  execFileSync('psql', [
    '--no-psqlrc',
    '--set=ON_ERROR_STOP=1',
    '--file',
    golden('postgres-1.sql'),
    DATABASE_URL,
  ]);
  const SIGNING_KEY_FILE = join(stage.folder, 'keys.json');
  copyFileSync(golden('postgres-1-keys.json'), SIGNING_KEY_FILE);
  chmodSync(SIGNING_KEY_FILE, 0o600);
  const server = await Server.start(t, { DATABASE_URL, SIGNING_KEY_FILE });
  const proof = `${server.url}/api/verify/${LIVE_GAME}`;
  await eventually('the live game has ended', async () => (await fetch(proof)).status === 200);
  assert.ok(JSON.parse(server.run('fairdelve-verify', '--json', proof)).valid);
  await eventually('its end is logged', () => audit(server).size > 10);
  const { valid, resumedAt, figures } = audit(server);
  assert.deepEqual([valid, resumedAt, figures.games], [true, 10, 3]);
  await server.stop();
});
