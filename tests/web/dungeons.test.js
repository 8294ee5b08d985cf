import assert from 'node:assert/strict';
import { test } from 'node:test';
import { downloadAndVerify, inBrowser, recordCheckOf, see } from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';

test('a tunnel shows turns, loot and hiding, and ends at a safe exit', async (t) => {
  const server = await Server.start(t, {
    TUNNEL_BASE_TURNS: '10000',
    TUNNEL_RUNGS_MIN: '4',
    TUNNEL_RUNGS_MAX: '4',
  });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('tunnel');
    player.prize = ',';
    await player.walkUntil((view) => view.player.hidden);
    await see(page, '#hidden-chip', 'Hidden');
    await see(page, '#turns-chip', `${player.view.turnsLeft} turns left`);

    player.prize = 'none';
    await player.walkUntil(({ loot, player: { score } }) => score || loot.length > 0);
    const [{ x, y } = {}] = player.view.loot;
    for (const { direction } of player.pathsTo((tile) => tile.x === x && tile.y === y)[0] ?? [])
      await player.step(direction);
    await see(page, '#score-chip', `Score ${player.view.player.score}`);

    player.prize = 'X';
    await player.walkUntil((view) => player.map.at(view.player) === 'X');
    await see(page, '#ending', new RegExp(`×1.*Out by a safe exit.*score ${player.view.player.score}`, 's'));
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
    await page.getByRole('link', { name: 'Watch replay' }).click();
    await see(page, '#run-status', 'move 0 of');
    await page.locator('#scrubber').press('End');
    await see(page, '#run-status', 'extracted');
  });
});

test('a keep is walked by its heights and light, which a reload keeps', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '1', KEEP_SIZE: 'small' });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('keep');
    assert.ok(player.view.view.heights && player.view.paint && player.view.light);
    await player.walkUntil(({ turn }) => turn === 10);
    await page.reload();
    await player.reach(10);
    await player.win();
    assert.ok(!player.received.some(({ code }) => code === 'blocked'));
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
    await page.getByRole('link', { name: 'Watch replay' }).click();
    await see(page, '#browser-checks .passed', 'Maps');
  });
});

test('a maze is chosen, won, and offered again', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '1' });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('maze');
    assert.equal(player.view.theme, 'hedge');
    assert.ok(await page.locator('#turns-chip').isHidden());
    await player.win();
    await page.reload();
    await see(page, '#generator-blurb', 'hedges');
  });
});
