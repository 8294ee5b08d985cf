import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, downloadAndVerify, hear, inBrowser, pictureOf, recordCheckOf, see } from './browser.js';
import { Player, tapKey } from './player.js';
import { Server } from './server.js';

test('a two-level game is won by keyboard alone at fixed odds, and its proof verifies', async (t) => {
  const server = await Server.start(t, { ESCAPE_MULTIPLIER: '2', TREASURE_MULTIPLIER: '3' });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await page.goto('/');
    await see(page, '#terms', '2 levels');
    await see(page, '#terms', '×2, or ×3 with the treasure');
    await see(page, '#deal', 'your stake is multiplied by 2; the block or a catch takes all.');
    assert.equal(await page.locator('#primer li:visible').count(), 3);
    await page.keyboard.press('Enter');
    await player.reach(0);

    for (const { fingerprint } of player.last('game_start').gameProof.body.layoutFingerprints) {
      await see(page, '#seals', fingerprint);
    }
    await see(page, '#seals', '4 checks passed');
    await see(page, '#hud', /1 \/ 2.*WOW block.*of ~5:00.*×2.*\+1 Below.*Online/s);

    await player.walkUntil(({ depth }) => depth === 2);
    await hear(page, 'Level 2 / 2');
    await player.walkUntil((view) => view.player.hasTreasure);
    await hear(page, 'You have the treasure. Escape for ×3.');
    await see(page, '#hud', /2 \/ 2.*×3.*Taken/s);
    await player.win();
    await see(page, '#ending', /7 checks passed in this browser/);

    const report = await downloadAndVerify(server, page, '#ending');
    assert.equal(report.multiplierMilli, 3000);
    assert.match(recordCheckOf(report), new RegExp(`, and ${player.view.turn} moves yours(;|$)`));
  });
});

test('one key plays again, with a fresh seed, and both games stay in the history', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    await player.step('wait');
    await player.giveUp();
    await page.keyboard.press('Enter');
    await player.reach(0);
    await player.giveUp();
    const seeds = player.sent.filter(({ type }) => type === 'start').map(({ clientSeed }) => clientSeed);
    assert.equal(new Set(seeds).size, 2);
    assert.match(seeds[0], /^[0-9a-f]{32}$/);

    await page.reload();
    await page.locator('#start').getByRole('button', { name: 'Your games' }).click();
    await see(page, '#history', new RegExp(`${seeds[1]}.*${seeds[0]}`));
    assert.ok(await page.locator('#primer').isHidden());
    await page.getByRole('button', { name: 'Delete' }).first().click();
    await page.getByText(seeds[1]).waitFor({ state: 'detached' });
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#history')), /1 move yours(;|$)/);
  });
});

test('WASD and vi keys walk, and a held key walks on until a wall', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '32' });
  await inBrowser(
    server,
    { reducedMotion: 'no-preference', viewport: { width: 640, height: 480 } },
    async (page) => {
      const player = new Player(page);
      await player.begin();
      for (const keys of [
        { up: 'w', down: 's', left: 'a', right: 'd' },
        { up: 'k', down: 'j', left: 'h', right: 'l' },
      ]) {
        const untried = new Set(Object.keys(keys));
        await player.walkUntil(
          () => untried.size === 0,
          (direction) => {
            untried.delete(direction);
            return tapKey(page, { key: keys[direction], code: `Key${keys[direction].toUpperCase()}` });
          },
        );
      }

      await player.walkUntil(() => player.runToWall('left') >= 3);
      const end = player.view.turn + player.runToWall('left');
      await page.keyboard.down('ArrowLeft');
      await player.reach(end);
      await page.keyboard.up('ArrowLeft');
      await player.step('wait');
      assert.equal(player.sent.findLast(({ type }) => type === 'player_move').direction, 'wait');
      assert.ok(!player.received.some(({ code }) => code === 'blocked'));
    },
  );
});

test('a phone plays by the pad and by tapping the map', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '1' });
  await inBrowser(server, PHONE, async (page) => {
    const player = new Player(page);
    await page.goto('/');
    await page.locator('#play').tap();
    await player.reach(0);
    for (const id of [
      'level',
      'treasure',
      'treasure-bonus',
      'stake',
      'played',
      'block',
      'connection',
      'minimap',
      'pad',
    ]) {
      const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844, id);
    }

    // No monster starts in sight of the entrance or within six steps, but one may show after the first.
    const path = player.pathsTo((tile) => player.map.at(tile) === '.').find(({ length }) => length === 2);
    const map = await page.locator('#map').boundingBox();
    const from = player.view.player;
    await page.touchscreen.tap(
      map.x + map.width / 2 + (path[1].x - from.x) * 32,
      map.y + map.height / 2 + (path[1].y - from.y) * 32,
    );
    await see(page, '#surroundings', /Turn 2,|hunter/);
    await player.reach(Number((await page.locator('#surroundings').textContent()).match(/\d+/)));
    const { x, y } = path[player.view.turn - 1];
    assert.deepEqual(player.view.player, { x, y, hasTreasure: player.view.player.hasTreasure });

    await player.win((direction) => page.locator(`#pad-${direction}`).tap());
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
  });
});

test('a descent forgets the level above', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    await player.walkUntil(({ depth }) => depth === 2);
    const afterDescent = await pictureOf(page, '#minimap');
    await page.reload();
    await player.reach(player.view.turn);
    assert.equal(await pictureOf(page, '#minimap'), afterDescent);
  });
});

test('the ending says why the game was lost', async (t) => {
  const server = await Server.start(t, {
    GAME_START_GRACE_MS: '1000',
    BLOCK_TIME_MS: '200',
    CRYPTO_TYPE: 'LTC',
  });
  await inBrowser(server, {}, async (page) => {
    await new Player(page).begin();
    await see(page, '#ending', /×0.*Out of time.*The next LTC block landed after 0:0\d, on level 1 of 2/s);
  });
});

test('a Cyrillic keyboard has the same keys, and a mute is remembered', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, {}, async (page) => {
    await page.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      globalThis.tones = 0;
      OscillatorNode.prototype.start = function (at) {
        globalThis.tones++;
        start.call(this, at);
      };
    });
    const player = new Player(page);
    const tonesOfAStep = async () => {
      await page.evaluate(() => (globalThis.tones = 0));
      await page.keyboard.press('Shift');
      await player.step(player.nextPath()[0].direction);
      return page.evaluate(() => globalThis.tones);
    };
    await player.begin();
    for (const [key, code, card] of [
      ['а', 'KeyF', '#manifest'],
      ['п', 'KeyG', '#history'],
    ]) {
      await tapKey(page, { key, code });
      await page.locator(card).waitFor();
      await page.keyboard.press('Escape');
    }
    await player.step('wait', () => tapKey(page, { key: 'ю', code: 'Period' }));

    assert.ok((await tonesOfAStep()) > 0);
    await tapKey(page, { key: 'ь', code: 'KeyM' });
    await page.reload();
    await player.reach(2);
    assert.equal(await tonesOfAStep(), 0);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Sound: off' }).click();
    await see(page, '#menu', 'Sound: on');
  });
});
