import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, inBrowser, see } from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';

test('stray clicks and keys neither walk nor skip the ending', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await page.goto('/');
    await page.locator('#play').click();
    await player.reach(0);
    // The second half of a double click on Play, which lands on a tile beside the player.
    const [[tile]] = player.pathsTo((near) => player.map.at(near) === '.');
    const map = await page.locator('#map').boundingBox();
    await page.mouse.move(
      map.x + map.width / 2 + (tile.x - player.view.player.x) * 48,
      map.y + map.height / 2 + (tile.y - player.view.player.y) * 48,
    );
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await player.step('wait');

    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Give up' }).press('Enter');
    await page.keyboard.press('Enter');
    await page.locator('#give-up').waitFor({ state: 'hidden' });
    assert.ok(!player.sent.some(({ type }) => type === 'forfeit'));
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Give up' }).click();
    await page.getByRole('button', { name: 'Yes, give up' }).focus();
    await page.keyboard.down('Enter');
    await see(page, '#ending', '1 move in');
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await page.keyboard.press('Space');
    await page.getByRole('button', { name: 'Change game' }).click();
    await page.locator('#play').waitFor();
    const commands = player.sent.filter(({ type }) => type === 'start' || type === 'player_move');
    assert.deepEqual(
      commands.map(({ type, direction }) => direction ?? type),
      ['start', 'wait'],
    );
  });
});

test('a full server says so on the ending, and the game starts when there is room', async (t) => {
  const server = await Server.start(t, { MAX_GAMES: '1' });
  await inBrowser(server, {}, async (page, stranger) => {
    const player = new Player(page);
    await player.begin();
    await player.step('wait');
    await player.giveUp();
    const rival = new Player(await stranger());
    await rival.begin();
    await page.keyboard.press('Enter');
    await see(page, '#ending', 'Trying again');
    await rival.giveUp();
    await player.reach(0);
    await player.giveUp();
    assert.doesNotMatch(await page.locator('#ending').textContent(), /Trying again/);
  });
});

test('a phone on its side needs no scrolling to start, give up or play again', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, { ...PHONE, viewport: { width: 844, height: 390 } }, async (page) => {
    const expectWhole = async (id) => {
      const hidden = await page
        .locator(`${id}:visible`)
        .evaluate((card) => card.scrollHeight - card.clientHeight);
      assert.equal(hidden, 0, id);
    };
    await page.goto('/');
    await see(page, '#terms', 'level');
    await expectWhole('#start');
    await page.getByRole('radio', { name: 'Score' }).check();
    await expectWhole('#start');
    await page.getByRole('button', { name: 'Open a private room' }).tap();
    await see(page, '#lobby', 'Waiting for a second player');
    await expectWhole('#lobby');
    await page.getByRole('button', { name: 'Leave' }).press('Enter');
    await page.getByRole('radio', { name: 'Solo' }).check();
    await page.locator('#play').tap();
    await page.getByRole('button', { name: 'Menu' }).tap();
    await expectWhole('#menu');
    await page.getByRole('button', { name: 'Give up' }).tap();
    await expectWhole('#give-up');
    await page.getByRole('button', { name: 'Yes, give up' }).tap();
    await expectWhole('#ending');
  });
});
