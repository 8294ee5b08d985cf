import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, inBrowser, see } from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';

function follow(page, name) {
  return page.getByRole('link', { name, exact: true }).click();
}

test('the start, the lists and a replay lead to each other', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '1' });
  server.run('fairdelve-bot', server.url, '--generator', 'rooms');
  server.run('fairdelve-bot', server.url, '--generator', 'maze', '--games', '2');
  await inBrowser(server, PHONE, async (page) => {
    await page.goto('/');
    await follow(page, 'Watch');
    await see(page, 'h1', 'Live games');
    await follow(page, 'Play');
    await follow(page, 'Leaderboards');
    // The most played, which is the likeliest to have rows.
    await see(page, 'caption', 'Maze · Solo');
    await page.getByRole('link', { name: 'Replay' }).click();
    await see(page, '#verdict', 'checks passed');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await follow(page, 'Leaderboards');
    await see(page, 'h1', 'Leaderboards');
  });
});

test('an ending leads to the board of its dungeon', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('hubs');
    await player.giveUp();
    await follow(page, 'Leaderboard');
    await see(page, '#status', 'Nobody has escaped');
    assert.match(page.url(), /dungeon=hubs&mode=solo/);
  });
});
