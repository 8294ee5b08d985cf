// What the first release stored: a server's games, the state of an audit that saw them, and a browser's history.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { downloadAndVerify, inBrowser, recordCheckOf, see } from '../web/browser.js';
import { Server, bin } from '../web/server.js';
import { startPostgres } from './postgres.js';
import { Stage, eventually } from './programs.js';

const LIVE_GAME = 'f878c8426dbd6b3d710b1b263253e7ec';
const golden = (name) => fileURLToPath(new URL(`../golden/stores/${name}`, import.meta.url));

/** A copy, so that no server can change the golden one. */
function keyRing(stage, name) {
  const copy = join(stage.folder, name);
  copyFileSync(golden(name), copy);
  chmodSync(copy, 0o600);
  return copy;
}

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
  const SIGNING_KEY_FILE = keyRing(stage, 'postgres-1-keys.json');
  const server = await Server.start(t, { DATABASE_URL, SIGNING_KEY_FILE });
  const proof = `${server.url}/api/verify/${LIVE_GAME}`;
  await eventually('the live game has ended', async () => (await fetch(proof)).status === 200);
  assert.ok(JSON.parse(server.run('fairdelve-verify', '--json', proof)).valid);
  await eventually('its end is logged', () => audit(server).size > 10);
  const { valid, resumedAt, figures } = audit(server);
  assert.deepEqual([valid, resumedAt, figures.games], [true, 10, 3]);
  await server.stop();
});

test('its browser keeps its player and its history, whose proofs verify with their records', async (t) => {
  const server = await Server.start(t, { SIGNING_KEY_FILE: keyRing(new Stage(t), 'schema-3-keys.json') });
  const stored = JSON.parse(readFileSync(golden('browser-1.json'), 'utf8'));
  const storageState = { origins: [{ origin: server.url, ...stored }] };
  // This server has the key that signed those games, but not the games.
  await inBrowser(server, { engine: 'chromium', storageState, expected: /status of 404/ }, async (page) => {
    await page.goto('/');
    await see(page, '#player', 'Ada');
    await page.locator('#start').getByRole('button', { name: 'Your games' }).click();
    await see(page, '#history', /Forfeit.*✓ 7 checks passed.*Escaped with the treasure.*✓ 7 checks passed/s);
    const recordOf = async (row) =>
      recordCheckOf(await downloadAndVerify(server, page, `#history-list > li:nth-child(${row})`));
    assert.match(await recordOf(1), /^2 views true, and 1 move yours/);
    assert.match(await recordOf(2), /^39 views true, and 38 moves yours/);
  });
});
