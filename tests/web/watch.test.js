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
import { TICKET_SECRET } from './tickets.js';

test('a solo game is joined in mid-game, and followed through a restart to its proof', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, SERVER_IS_DOWN, async (page, stranger) => {
    const player = new Player(page);
    await player.begin();
    await player.walkUntil(({ turn }) => turn === 15);
    const onlooker = await stranger();
    await onlooker.goto(`/watch/${player.view.gameId}`);
    await see(onlooker, '#surroundings', 'Turn 15,');
    assert.equal(await pictureOf(onlooker, '#minimap'), await pictureOf(page, '#minimap'));

    await server.restart();
    await hear(page, 'Back in the game');
    await player.step('wait');
    await see(onlooker, '#surroundings', 'Turn 16,');
    await player.giveUp();
    await see(onlooker, '#ending', /Forfeit.*16 moves.*✓ 6 checks passed/s);
    assert.equal(recordCheckOf(await downloadAndVerify(server, onlooker, '#ending')), undefined);

    await onlooker.reload();
    await onlooker.getByRole('link', { name: 'Watch replay' }).click();
    await see(onlooker, '#run-status', 'move 0 of 16');
  });
});

test('watching in the player’s own browser takes neither the seat nor the token', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    const tab = new Player(await page.context().newPage());
    await tab.page.goto(`/watch/${player.view.gameId}`);
    await tab.reach(0);
    await player.step('wait');
    await tab.reach(1);
    assert.deepEqual(tab.sent[0], { type: 'hello', id: 1 });
    await page.reload();
    await player.reach(1);
    await player.giveUp();
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#ending')), /^3 views true/);
  });
});

test('a game that can’t be watched says why', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, { expected: /status of 40[49]/ }, async (page) => {
    const player = new Player(page);
    await player.begin();
    await page.goto('/watch/nothing');
    await see(page, '#trouble', 'no such game');
    await server.restart({ TICKET_SECRET, TICKETS_REQUIRED: 'true' });
    await page.goto(`/watch/${player.view.gameId}`);
    await see(page, '#trouble', 'only players with a ticket');
  });
});
