// Two servers behind one real nginx, each under a sub-path, with no setting for that.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { downloadAndVerify, inBrowser, see } from './browser.js';
import { Player } from './player.js';
import { freePort } from './ports.js';
import { Server } from './server.js';

/** Returns its port. */
async function startNginx(t, folder, servers) {
  const port = await freePort();
  const locations = Object.entries(servers).map(
    ([prefix, { url }]) => `location ${prefix}/ {
      proxy_pass ${url}/; proxy_http_version 1.1; proxy_buffering off; proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
    }`,
  );
  const temporaries = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path .;`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporaries.join(' ')} server { listen 127.0.0.1:${port}; ${locations.join(' ')} } }`,
  );
  const nginx = spawn('/usr/sbin/nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: 'inherit',
  });
  t.after(() => nginx.kill('SIGKILL'));
  while (!(await fetch(`http://127.0.0.1:${port}/dungeon/health/live`).catch(() => undefined))) {
    assert.equal(nginx.exitCode, null);
    await sleep(50);
  }
  return port;
}

test('a game is played, watched and verified under a sub-path, and another’s storage stays apart', async (t) => {
  const [server, other] = await Promise.all([Server.start(t), Server.start(t)]);
  const port = await startNginx(t, server.folder, { '/dungeon': server, '/games/other': other });
  const site = `http://127.0.0.1:${port}/dungeon`;
  await inBrowser({ port }, {}, async (page, stranger) => {
    const linksStayUnder = async (shown) => {
      const links = await shown.locator('a[href]').evaluateAll((all) => all.map(({ href }) => href));
      assert.deepEqual(
        links.filter((link) => !link.startsWith(`${site}/`)),
        [],
      );
    };
    const player = new Player(page);
    await player.begin(undefined, '/dungeon');
    const { gameId } = player.view;
    assert.equal(await page.locator('#watch-link').inputValue(), `${site}/watch/${gameId}`);

    const onlooker = await stranger();
    await onlooker.goto('/dungeon/watch/');
    await onlooker.locator(`a[href$="${gameId}"]`).click();
    await see(onlooker, '#surroundings', 'Turn 0,');
    await player.win();
    await see(page, '#ending', '✓ 7 checks passed');
    assert.ok((await downloadAndVerify(server, page, '#ending')).valid);
    await linksStayUnder(page);
    await see(onlooker, '#ending', '✓ 6 checks passed');
    await linksStayUnder(onlooker);

    const pages = {
      [`verify/${gameId}/`]: '✓ 7 checks passed',
      [`players/${player.last('welcome').playerId}`]: 'Escaped',
      leaderboards: /Player \w{6}…/,
      transparency: `fairdelve-verify audit ${site}`,
      'verify/': 'Check a fairdelve game',
    };
    for (const [path, text] of Object.entries(pages)) {
      await onlooker.goto(`${site}/${path}`);
      await see(onlooker, 'body', text);
      await linksStayUnder(onlooker);
    }
    assert.match(server.run('fairdelve-verify', `${site}/verify/${gameId}`), /signed by the server's key/);

    // With one storage for both, the other server's key would look like a change of key.
    await player.begin(undefined, '/games/other/');
    await page.keyboard.press('g');
    await see(page, '#history', 'No finished game yet');
    await page.goto('/dungeon/');
    await page.getByRole('button', { name: 'Your games' }).click();
    await see(page, '#history', 'Escaped');
  });
});

test('at the root, a browser’s storage keeps its names', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    await new Player(page).begin();
    assert.equal(await page.evaluate(() => localStorage.getItem('fairdelve.serverKey')), server.key);
    assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [{ name: 'fairdelve', version: 1 }]);
  });
});
