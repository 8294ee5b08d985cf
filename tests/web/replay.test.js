import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, downloadAndVerify, inBrowser, pictureOf, recordCheckOf, see } from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';

/** Has the bot play a game, and returns the verifier's report on it. */
function playedByBot(server) {
  const [file] = server.run('fairdelve-bot', server.url).split(':');
  return JSON.parse(server.run('fairdelve-verify', '--json', file));
}

test('a stranger sees the verdict, and steps through the run beside the winning line', async (t) => {
  const server = await Server.start(t, { DUNGEON_LEVELS: '20', DIFFICULTY_PRESET: 'hard' });
  const { gameId, winningLine } = playedByBot(server);
  assert.ok(winningLine.length > 500, 'it takes a second page of frames');
  await inBrowser(server, {}, async (page) => {
    await page.goto(`/verify/${gameId}`);
    await see(page, '#browser-checks', /Signatures.*Links.*Commitment.*Manifest.*Maps.*Seals/s);
    await see(page, '#verdict', '6 checks passed');
    assert.equal(await page.locator('#server-checks .passed').count(), 7);
    assert.equal(await page.locator('#levels canvas').count(), 20);
    await see(page, '#replay', 'This is how it could have been won');

    await see(page, '#run-status', 'move 0 of');
    const atStart = await pictureOf(page, '#run-map');
    await page.getByRole('button', { name: 'One move on' }).click();
    await page.keyboard.press('ArrowRight');
    await see(page, '#run-status', 'move 2 of');
    await page.waitForFunction((old) => document.querySelector('#run-map').toDataURL() !== old, atStart);
    await page.getByRole('button', { name: 'One move back' }).click();
    await see(page, '#winning-status', 'move 1 of');

    await page.getByLabel('Speed').selectOption('8');
    await page.getByRole('button', { name: 'Play' }).click();
    await see(page, '#run-status', /move \d\d+ of/);
    await page.getByRole('button', { name: 'Pause' }).click();
    await see(page, '#run-status', `move ${await page.locator('#scrubber').inputValue()} of`);

    await page.locator('#scrubber').press('End');
    const { length } = winningLine;
    await see(page, '#winning-status', `Level 20 / 20 · move ${length} of ${length} · escaped`);
    assert.equal(recordCheckOf(await downloadAndVerify(server, page, '#checks')), undefined);
  });
});

test('the player’s own page adds their record, shows unreached levels, and fits a phone', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, PHONE, async (page) => {
    const player = new Player(page);
    await player.begin();
    await player.step('wait');
    await player.giveUp();
    await page.getByRole('link', { name: 'Watch replay' }).click();
    await see(page, '#browser-checks .passed', 'Your moves');
    await see(page, '#levels figure', /Level 2.*Never reached/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#checks')));
  });
});

test('a map or a path that isn’t the signed one is caught', async (t) => {
  const server = await Server.start(t);
  const { gameId } = playedByBot(server);
  await inBrowser(server, {}, async (page) => {
    let cheat = (levels) => levels[1].level.exit[0]++;
    await page.route(`/api/replay/${gameId}`, async (route) => {
      const json = await (await route.fetch()).json();
      cheat(json.levels);
      await route.fulfill({ json });
    });
    await page.goto(`/verify/${gameId}`);
    await see(page, '#verdict .failed', 'the map shown for level 2');
    cheat = (levels) => (levels[0].seatMoves[0] = levels[0].seatMoves[0].slice(1));
    await page.reload();
    await see(page, '#verdict .failed', 'the path drawn');
  });
});

test('a game that is live or unknown says so', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, { expected: /status of 40[49]/ }, async (page) => {
    const player = new Player(page);
    await player.begin();
    await page.goto(`/verify/${player.view.gameId}`);
    await see(page, '#loading', 'still being played');
    await page.goto('/verify/nothing');
    await see(page, '#loading', 'no such game');
  });
});
