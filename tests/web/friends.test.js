import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, SMALL, hear, inBrowser, see } from './browser.js';
import { QUICK_MATCHES, Rival, seatPair } from './rival.js';
import { Server } from './server.js';
import { Relay } from '../client/relay.js';

test('a rematch outlasts a reload and a look at the replay, and a withdrawn one goes', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, bo] = await seatPair([page, await stranger()], 'Survival');
    await bo.sendForfeit();
    await page.getByRole('link', { name: 'Watch replay' }).click();
    await bo.page.locator('#ending').getByRole('button', { name: 'Rematch' }).click();
    await see(bo.page, '#lobby', /Rematch.*Bo/s);
    await page.goBack();
    await see(page, '#start .invites', 'Bo wants a rematch');
    await bo.page.getByRole('button', { name: 'Leave' }).click();
    await page.locator('#start .invites').waitFor({ state: 'hidden' });

    await page.getByRole('button', { name: 'Rematch with your last rivals' }).click();
    await see(page, '#lobby', /Rematch.*Ada/s);
    await page.reload();
    await see(page, '#lobby', /Rematch.*Ada/s);
    await bo.page.getByRole('button', { name: 'Accept' }).click();
    for (const rival of [ada, bo]) await rival.beSeated();
  });
});

test('a public queue outlasts a reload, and a connection that dies in silence', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  const relay = await Relay.start(t, server);
  // The cut may fall on a handshake, which the browser then reports.
  await inBrowser(relay, { ...SMALL, expected: /closed before receiving a handshake/ }, async (page) => {
    const ada = new Rival(page);
    await ada.queue('Survival', 'Ada');
    await see(page, '#lobby', /Public match.*Ada/s);
    await page.reload();
    await see(page, '#lobby', /Public match.*Ada/s);
    // Or it would be back too soon to be seen.
    relay.isDark = true;
    relay.silence();
    await see(page, '#lobby-status', 'Connecting to the server');
    relay.isDark = false;
    relay.cut();
    await see(page, '#lobby', /Public match.*Ada/s);

    server.seatBot(t, 'survival');
    await ada.beSeated();
    relay.silence();
    await hear(page, 'The connection dropped');
    await hear(page, 'Back in the game');
  });
});

test('a latecomer is told that the room is full, and then that its match has begun', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, late] = [new Rival(page), new Rival(await stranger())];
    const link = await ada.openRoom('Survival', 'Ada', 2);
    server.seatBot(t, 'survival', link.match(/room=(\w+)/)[1]);
    await see(page, '#lobby', 'Start when all are here');
    await late.followLink(link);
    await see(late.page, '#room', 'The room is full');
    await ada.startRoom();
    await ada.beSeated();
    await late.page.getByRole('button', { name: 'Try again' }).click();
    await see(late.page, '#room', 'has begun without you');
    assert.ok(
      (await late.page.getByRole('link', { name: 'See that match' }).getAttribute('href')).endsWith(
        ada.view.gameId,
      ),
    );
    await late.page.getByRole('button', { name: 'Open the room again' }).click();
    await see(late.page, '#lobby', 'Waiting for a second player');
  });
});

test('on a small phone, eight seats leave the player in sight, and the Fairness card opens at its title', async (t) => {
  const server = await Server.start(t, {
    ...QUICK_MATCHES,
    MATCH_COUNTDOWN_MS: '60000',
    DUNGEON_LEVELS: '8',
  });
  await inBrowser(server, { ...PHONE, viewport: { width: 360, height: 640 } }, async (page) => {
    const ada = new Rival(page);
    const link = await ada.openRoom('Score', 'Adelaide of the long name', 8);
    server.seatBot(t, 'score', link.match(/room=(\w+)/)[1], 7);
    await ada.until(() => ada.last('match_lobby').players.length === 8);
    await ada.startRoom();
    await ada.beSeated();
    const [map, standings] = await Promise.all(
      ['#map', '#standings'].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(standings.y + standings.height < map.y + map.height / 2 - 48);
    assert.equal(await page.locator('#standings .badge:visible').count(), 8);

    await page.keyboard.press('f');
    await see(page, '#manifest', 'checks passed');
    const { scrollTop, hidden } = await page
      .locator('#manifest')
      .evaluate(({ scrollTop, scrollHeight, clientHeight }) => ({
        scrollTop,
        hidden: scrollHeight - clientHeight,
      }));
    assert.deepEqual([scrollTop, hidden > 0], [0, true]);
  });
});
