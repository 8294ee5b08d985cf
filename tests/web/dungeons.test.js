import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eachTile } from '../../web/static/js/draw/scene.js';
import { KnownMap, STEPS, isOpen } from '../../client/src/core.js';
import { downloadAndVerify, hear, inBrowser, recordCheckOf, see } from './browser.js';
import { ARROWS, Player } from './player.js';
import { Server } from './server.js';

test('a tunnel shows turns, loot and hiding, and ends at a safe exit', async (t) => {
  const server = await Server.start(t, {
    TUNNEL_BASE_TURNS: '10000',
    TUNNEL_RUNGS_MIN: '4',
    TUNNEL_RUNGS_MAX: '4',
    // A mob that stands still could block the only way to a safe exit.
    TUNNEL_MOBS_MAX: '0',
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

/** The views that came since the `from`th message all have heights and paint. Returns the depths with light. */
function depthsInRelief(player, from) {
  const views = player.received.slice(from).filter(({ type }) => type === 'game_update');
  for (const { view, paint } of views) assert.ok(view.heights && paint);
  return [...new Set(views.filter(({ light }) => light).map(({ depth }) => depth))];
}

test('every floor of a keep is walked by its heights and light, which a reload keeps', async (t) => {
  const server = await Server.start(t, { KEEP_SIZE: 'small' });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('keep');
    await player.walkUntil(({ turn }) => turn === 10);
    assert.deepEqual(depthsInRelief(player, 0), [1]);
    const [before, heard] = [player.view, player.received.length];
    await page.reload();
    await player.reach(10);
    while (player.view === before) await page.evaluate(() => undefined);
    assert.deepEqual([player.view.view, player.view.light], [before.view, before.light]);
    const explored = new KnownMap();
    explored.add(player.last('game_start').explored);
    eachTile(player.map.bounds, (x, y) =>
      assert.equal(explored.heightAt({ x, y }), player.map.heightAt({ x, y })),
    );

    await player.walkUntil(({ depth }) => depth === 2);
    assert.equal(await page.locator('#light').textContent(), `${player.view.light}`);
    await player.win();
    assert.deepEqual(depthsInRelief(player, heard), [1, 2]);
    assert.ok(!player.received.some(({ code }) => code === 'blocked'));
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
    await page.getByRole('link', { name: 'Watch replay' }).click();
    await see(page, '#browser-checks .passed', 'Layouts');
  });
});

test('a bump into a ledge is explained', async (t) => {
  const server = await Server.start(t, {
    DUNGEON_LEVELS: '32',
    KEEP_SIZE: 'small',
    KEEP_GALLERY_CHANCE: '1',
  });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('keep');
    const ledgeBeside = (tile) =>
      Object.keys(STEPS).find((name) => {
        const to = { x: tile.x + STEPS[name].x, y: tile.y + STEPS[name].y };
        return isOpen(player.map.at(to)) && !player.map.canStep(tile, to);
      });
    await player.walkUntil(() => player.pathsTo(ledgeBeside).length > 0);
    for (const { direction } of player.pathsTo(ledgeBeside)[0]) await player.step(direction);
    await page.keyboard.press(ARROWS[ledgeBeside(player.view.player)]);
    await hear(page, 'Look for stairs');
  });
});

test('hubs are chosen, won and verified', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '1' });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin('hubs');
    assert.equal(player.last('fairness_offer').offer.body.rules.generator, 'hubs');
    await player.win();
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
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
