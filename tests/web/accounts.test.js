import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, SERVER_IS_DOWN, downloadAndVerify, inBrowser, recordCheckOf, see } from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';
import { TICKET_SECRET, ticketFor } from './tickets.js';

function linkFor(account, seconds) {
  return `/#ticket=${ticketFor(account, seconds)}`;
}

test('a game goes from a desktop to a phone and back, and neither raises the alarm', async (t) => {
  const server = await Server.start(t, { TICKET_SECRET });
  await inBrowser(server, {}, async (page, stranger) => {
    const [desktop, phone] = [new Player(page), new Player(await stranger())];
    await desktop.begin(undefined, linkFor('ann'));
    for (let moves = 0; moves < 4; moves++) await desktop.step('wait');
    await phone.page.goto(linkFor('ann'));
    await phone.reach(4);
    for (let moves = 0; moves < 3; moves++) await phone.step('wait');
    await page.getByRole('button', { name: 'Play here' }).click();
    await desktop.reach(7);
    await desktop.giveUp();
    for (const [each, own] of [
      [page, 4],
      [phone.page, 3],
    ]) {
      if (each !== page) await each.getByRole('button', { name: 'Play here' }).click();
      await see(each, '#ending-verdict', '7 checks passed');
      assert.match(
        recordCheckOf(await downloadAndVerify(server, each, '#ending')),
        new RegExp(`${own} moves yours`),
      );
      assert.ok(await each.locator('#alarm').isHidden());
    }
  });
});

test('a ticket counts in a tab that is open, and each player has their own name and games', async (t) => {
  const server = await Server.start(t, { TICKET_SECRET });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    await see(page, '#player', 'Guest');
    await player.step('wait');

    await page.goto(linkFor('ann'));
    await see(page, '#start', 'Playing as ann');
    await page.locator('#name').fill('Annie');
    await page.locator('#play').click();
    await player.reach(0);
    await see(page, '#player', 'Annie');
    await player.giveUp();

    await page.goto(linkFor('bob'));
    await see(page, '#start', 'Playing as bob');
    assert.equal(await page.locator('#name').inputValue(), '');
    await page.locator('#start').getByRole('button', { name: 'Your games' }).click();
    await see(page, '#history', 'No finished game yet');
    assert.equal(await page.locator('#history-list li').count(), 0);
    await page.keyboard.press('Escape');

    await page.getByRole('button', { name: 'Back to your unfinished game' }).click();
    await player.reach(1);
    await player.giveUp();
    await see(page, '#ending-verdict', '✓ 7 checks passed');
    assert.ok(await page.locator('#alarm').isHidden());
  });
});

test('an expired ticket says so, also after a reload, until the player chooses who to be', async (t) => {
  const server = await Server.start(t, { TICKET_SECRET });
  await inBrowser(server, PHONE, async (page) => {
    await page.goto(linkFor('ann', -1));
    await see(page, '#refused', 'it has expired');
    await page.reload();
    await page.getByRole('button', { name: 'Play as a guest' }).click();
    await see(page, '#start', 'Playing as a guest');
    await new Player(page).begin();
  });
});

test('a token that has run out leaves a next step, and a new ticket resumes the game', async (t) => {
  const server = await Server.start(t, {
    TICKET_SECRET: `another ${TICKET_SECRET}`,
    TICKETS_REQUIRED: 'true',
  });
  await inBrowser(
    server,
    { expected: new RegExp(`${SERVER_IS_DOWN.expected.source}|status of 409`) },
    async (page) => {
      const player = new Player(page);
      await player.begin(undefined, `/#ticket=${ticketFor('ann', 3000, server.settings.TICKET_SECRET)}`);
      await player.step('wait');
      await server.restart({ TICKET_SECRET });
      await page.reload();
      await see(page, '#refused', 'open the game again from the site');
      assert.ok(await page.locator('#refused-unfinished').isVisible());
      assert.ok(await page.locator('#refused-guest').isHidden());
      await page.goto(linkFor('ann'));
      await player.reach(1);
      await player.giveUp();
      await see(page, '#ending-verdict', '✓ 7 checks passed');
    },
  );
});

test('a name can be removed', async (t) => {
  const server = await Server.start(t, { TICKET_SECRET });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await page.goto(linkFor('ann'));
    await page.locator('#name').fill('Annie');
    await page.locator('#play').click();
    await player.reach(0);
    await player.giveUp();
    await page.getByRole('button', { name: 'Change game' }).click();
    await page.locator('#name').fill('');
    await page.locator('#name').blur();
    while (player.last('renamed').name !== null) await page.evaluate(() => undefined);
    await page.goto('/players/ann');
    await see(page, '#player', 'Player ann');
  });
});

test('what the first release stored opens under its player: a name, a history, and a game in play', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    await player.giveUp();
    await page.keyboard.press('Enter');
    await see(page, '#seals', 'checks passed');
    await player.step('wait');
    const notes = {
      token: player.last('welcome').token,
      name: 'Ada',
      serverKey: server.key,
      liveGameId: player.view.gameId,
      liveSeed: 'any',
    };
    await page.goto('/health/live');
    await page.evaluate(async (notes) => {
      localStorage.clear();
      for (const [key, value] of Object.entries(notes)) localStorage.setItem(`fairdelve.${key}`, value);
      const answer = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const transaction = (await answer(indexedDB.open('fairdelve', 1))).transaction(
        ['games', 'entries'],
        'readwrite',
      );
      for (const name of transaction.objectStoreNames) {
        const rows = transaction.objectStore(name).openCursor();
        for (let row = await answer(rows); row; row = await answer(rows)) {
          delete row.value.playerId;
          delete row.value.entry?.stint;
          row.update(row.value);
          row.continue();
        }
      }
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, notes);

    await page.goto('/');
    await player.reach(1);
    await see(page, '#player', 'Ada');
    await player.giveUp();
    await see(page, '#ending', /✓ 7 checks passed.*1 move yours/s);
    await page.locator('#ending').getByRole('button', { name: 'Your games' }).click();
    await see(page, '#history', /1 move in.*0 moves in/s);
  });
});
