import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  SERVER_IS_DOWN,
  downloadAndVerify,
  hear,
  inBrowser,
  pictureOf,
  recordCheckOf,
  see,
} from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';

test('a reload resumes the game with its map and its record', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    await player.walkUntil(({ turn }) => turn === 15);
    const explored = await pictureOf(page, '#minimap');
    await page.reload();
    await player.reach(15);
    assert.equal(await pictureOf(page, '#minimap'), explored);

    await player.step('wait');
    await player.giveUp();
    await see(page, '#ending', /7 checks passed/);
    assert.match(
      recordCheckOf(await downloadAndVerify(server, page, '#ending')),
      /, and 16 moves yours(;|$)/,
    );
  });
});

test('a dropped connection comes back by itself', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, SERVER_IS_DOWN, async (page) => {
    const player = new Player(page);
    await player.begin();
    await player.step('wait');
    await server.stop();
    await see(page, '#connection', 'Offline');
    await server.restart();
    await see(page, '#connection', 'Online');
    await hear(page, 'Back in the game');
    await player.step('wait');
    await player.giveUp();
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#ending')), /2 moves yours(;|$)/);
  });
});

test('a second tab takes the seat, and the first takes it back only when asked', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const first = new Player(page);
    await first.begin();
    const second = new Player(await page.context().newPage());
    await second.page.goto('/');
    await second.reach(0);
    await see(page, '#elsewhere', 'another tab');
    await second.step('wait');

    await page.getByRole('button', { name: 'Play here' }).click();
    await first.reach(1);
    await first.giveUp();
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#ending')), /1 move yours(;|$)/);

    await page.getByRole('button', { name: 'Play again' }).click();
    await first.reach(0);
    await second.page.getByRole('button', { name: 'Play here' }).click();
    await second.reach(0);
    await second.giveUp();
    await page.getByRole('button', { name: 'Play here' }).click();
    await see(page, '#ending', /Forfeit.*✓ 7 checks passed/s);
  });
});

test('the seed and each move are in the record before they are sent', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    await page.addInitScript(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        send.call(this, text);
        // As when the page closes at this moment: nothing more is stored.
        if (/"(start|player_move)"/.test(text)) IDBObjectStore.prototype.add = () => ({});
      };
    });
    const player = new Player(page);
    await player.begin();
    await page.reload();
    await player.reach(0);
    await player.step('wait');
    await page.reload();
    await player.reach(1);
    await player.giveUp();
    await see(page, '#ending', /✓ 7 checks passed/);
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#ending')), /1 move yours(;|$)/);
  });
});

test('an ending that was lost on the way is fetched after a reload, with patience', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, { expected: /status of 503/ }, async (page) => {
    await page.route('/api/verify/*', (route) => route.fulfill({ status: 503 }), { times: 1 });
    let resolve;
    const lost = new Promise((settle) => (resolve = settle));
    await page.routeWebSocket('/ws', (socket) => {
      socket.connectToServer().onMessage((text) => {
        if (JSON.parse(text).type === 'game_over') resolve();
        else socket.send(text);
      });
    });
    await page.goto('/');
    await page.locator('#play').click();
    await see(page, '#surroundings', 'Turn 0,');
    await new Player(page).sendForfeit();
    await lost;
    await page.reload();
    await hear(page, 'Trying again');
    await see(page, '#ending', 'Forfeit');
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
  });
});

test('a browser that stores nothing still plays, and says to download the proof', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException('Blocked', 'SecurityError');
      };
      Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
    });
    const player = new Player(page);
    await player.begin();
    await player.step('wait');
    await player.giveUp();
    await see(page, '#ending-unstored', 'Download it now');
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#ending')), /1 move yours(;|$)/);
  });
});
