import assert from 'node:assert/strict';
import { test } from 'node:test';
import { STEPS } from '../../client/src/core.js';
import {
  PHONE,
  SMALL,
  downloadAndVerify,
  hear,
  inBrowser,
  pictureOf,
  recordCheckOf,
  see,
} from './browser.js';
import { interfere } from './cheat.js';
import { ARROWS } from './player.js';
import { QUICK_MATCHES, Rival, seatPair } from './rival.js';
import { Server } from './server.js';

test('two join by a link and race while a third watches, and all three proofs verify', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, MATCH_SEATS: '4' });
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, guest] = [new Rival(page), new Rival(await stranger())];
    const link = await ada.openRoom('Race', 'Ada', 2);
    assert.match(link, /\/#room=[0-9a-f]{32}&mode=race&generator=rooms&seats=2$/);
    await guest.followLink(link);
    await ada.startRoom();
    for (const rival of [ada, guest]) await rival.beSeated();
    assert.equal(guest.page.url(), `${server.url}/`);
    await see(page, '#surroundings', `Seat ${guest.seat + 1}: here.`);

    const onlooker = await stranger();
    await page.keyboard.press('Escape');
    await onlooker.goto(await page.getByLabel('Let others watch').inputValue());
    await page.getByRole('button', { name: 'Back to the game' }).click();
    await see(onlooker, '#match', /Race.*For a pot of ×1\.9.*Ada/s);
    await see(page, '#meter', /Pot\s+×1\.9\s*$/);
    await see(page, '#standings', 'Race for a pot of ×1.9');
    assert.ok(await page.locator('#treasure-bonus').isHidden());
    assert.ok(await onlooker.locator('#map').isHidden());

    await guest.stepAside();
    await ada.walkOut();
    await see(
      page,
      '#ending',
      /×1\.9.*You won.*You took the pot of ×1\.9 by getting out first\..*1st.*Ada.*Escaped.*2nd.*Player .*✓ 7 checks passed/s,
    );
    await see(
      guest.page,
      '#ending',
      /×0.*You came 2nd of 2.*Ada took the pot of ×1\.9 by getting out first.*✓ 7 checks passed/s,
    );
    await see(onlooker, '#ending', /Ada won.*Ada took the pot of ×1\.9.*✓ 6 checks passed/s);
    for (const [place, rival] of [ada, guest].entries()) {
      const report = await downloadAndVerify(server, rival.page, '#ending');
      assert.deepEqual([report.mode, report.seat, report.rank], ['race', rival.seat, place + 1]);
      assert.ok(recordCheckOf(report));
      assert.deepEqual(report.notes, []);
    }
    const report = await downloadAndVerify(server, onlooker, '#ending');
    assert.deepEqual(
      [report.valid, report.gameId, recordCheckOf(report)],
      [true, ada.view.gameId, undefined],
    );

    await onlooker.getByRole('link', { name: 'Watch replay' }).click();
    await see(onlooker, '#outcome', 'Ada took the pot of ×1.9 by getting out first.');
    await see(onlooker, '#ranking', /1st.*Ada.*Escaped.*2nd/s);
    await see(onlooker, '#verdict', '✓ 7 checks passed');
    await onlooker.locator('#scrubber').press('End');
    await see(onlooker, '#run-status', `tick ${ada.view.turn} of ${ada.view.turn} · escaped`);
    const asWinner = await pictureOf(onlooker, '#run-map');
    await onlooker.getByRole('radio', { name: `Seat ${guest.seat + 1}` }).check();
    await see(onlooker, '#run-status', 'beaten');
    assert.notEqual(await pictureOf(onlooker, '#run-map'), asWinner);
  });
});

test('survival is won by outlasting, and a rematch seats both again', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, bo] = await seatPair([page, await stranger()], 'Survival');
    const first = ada.view.gameId;
    await ada.stepAside();
    await bo.sendForfeit();
    await see(
      page,
      '#ending',
      /You won.*Only one was left.*by staying in play the longest.*Ada.*Last one left.*Bo.*Gave up/s,
    );
    await see(bo.page, '#ending', /✓ 7 checks passed/);
    assert.equal((await downloadAndVerify(server, page, '#ending')).outcome, 'outlasted');

    await bo.page.keyboard.press('Enter');
    await see(bo.page, '#lobby', /Rematch.*Survival.*Bo/s);
    await see(page, '#ending', 'Bo wants a rematch');
    await page.getByRole('button', { name: 'Rematch' }).click();
    for (const rival of [ada, bo]) await rival.beSeated();
    assert.notEqual(ada.view.gameId, first);
    await ada.sendForfeit();
    await see(bo.page, '#ending', 'You won');
    assert.ok(recordCheckOf(await downloadAndVerify(server, bo.page, '#ending')));
  });
});

test('a score match goes on until all are out', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, bo] = await seatPair([page, await stranger()], 'Score');
    await ada.walkOut();
    await see(page, '#sidelines', /Escaped.*The match goes on/s);
    await hear(bo.page, 'Ada got out');
    await see(bo.page, '#standings', /1st.*Ada.*Escaped.*00.*2nd.*Bo/s);
    await bo.sendForfeit();
    await see(page, '#ending', /You won.*with the highest score.*score [14]00.*Gave up · score 0/s);
    assert.ok(recordCheckOf(await downloadAndVerify(server, page, '#ending')));
  });
});

test('in co-op a held key and a journey walk with the ticks, and one loss is everyone’s', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, DUNGEON_LEVELS: '32' });
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, bo] = await seatPair([page, await stranger()], 'Co-op');
    await see(page, '#meter', /A win pays\s+×1\s*$/);
    // No monster is within six steps of the entrance, but one that shows ends a journey.
    const from = bo.view.player;
    const path = bo.pathsTo((tile) => bo.map.at(tile) === '.').find(({ length }) => length === 2);
    const map = await bo.page.locator('#map').boundingBox();
    await bo.page.mouse.click(
      map.x + map.width / 2 + (path[1].x - from.x) * 32,
      map.y + map.height / 2 + (path[1].y - from.y) * 32,
    );
    await see(
      bo.page,
      '#surroundings',
      new RegExp(`at ${path[1].x}, ${path[1].y}\\.|at ${path[0].x}, ${path[0].y}\\..*hunter`),
    );

    await ada.walkUntil(() => ada.runToWall('left') >= 3);
    const end = { x: ada.view.player.x + STEPS.left.x * ada.runToWall('left'), y: ada.view.player.y };
    await page.keyboard.down(ARROWS.left);
    await ada.arriveAt(end);
    await page.keyboard.up(ARROWS.left);

    await bo.sendForfeit();
    await see(page, '#ending', /×0.*The team lost.*✓ 7 checks passed/s);
    assert.equal((await downloadAndVerify(server, page, '#ending')).mode, 'coop');
    await page.locator('#ending').getByRole('button', { name: 'Your games' }).click();
    await see(page, '#history', /The team lost.*Rooms · Co-op/s);
    await page.goto(`/players/${ada.last('welcome').playerId}`);
    await see(page, 'tbody tr', /The team lost.*Beaten/);
  });
});

test('a match that is level at its last tick is won by a draw, and every page says so', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, MATCH_TICK_LIMIT: '3', MATCH_RAKE: '0.1' });
  await inBrowser(server, SMALL, async (page, stranger) => {
    const pair = [new Rival(page), new Rival(await stranger())];
    for (const [at, rival] of pair.entries()) await rival.queue('Race', `Rival ${at}`);
    for (const rival of pair) await rival.until(() => rival.last('game_over'));
    const first = pair.findIndex((rival) => rival.last('game_over').rank === 1);
    const [winner, loser] = [pair[first], pair[1 - first]];
    const deed = 'took the pot of ×1.8 by a draw: the leaders were level in everything';
    await see(
      winner.page,
      '#ending .won',
      new RegExp(`×1.8.*You won.*The last tick passed.*You ${deed}`, 's'),
    );
    await see(
      loser.page,
      '#ending .outcome:not(.won)',
      new RegExp(`×0.*2nd of 2.*Rival ${first} ${deed}`, 's'),
    );
    await see(page, '#turns-chip', '0 turns left');
    assert.equal((await downloadAndVerify(server, page, '#ending')).wonBy, 'draw');

    await loser.page.locator('#ending').getByRole('button', { name: 'Your games' }).click();
    await see(loser.page, '#history', `Rival ${first} ${deed}`);
    await winner.page.goto(`/players/${winner.last('welcome').playerId}`);
    await see(winner.page, 'tbody tr', /1st of 2.*Out of time.*×1\.8/);
  });
});

test('a step that the player never sent is caught', async (t) => {
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, SMALL, async (page, stranger) => {
    const [ada, bo] = [new Rival(page), new Rival(await stranger())];
    const aside = () => ada.pathsTo((tile) => ada.map.at(tile) === '.')[0][0].direction;
    await interfere(page, { player_move: (move) => (move.direction = aside()) });
    for (const rival of [ada, bo]) await rival.queue('Survival');
    await ada.beSeated();
    await ada.step('wait');
    await bo.sendForfeit();
    await see(page, '#alarm', /Move \d+ is \w+, which you didn't send/);
  });
});

test('a hostile name stays text, and within a phone’s screen', async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const hostile = `${markup}\u2069\u202e${'W'.repeat(94)}`;
  const server = await Server.start(t, QUICK_MATCHES);
  await inBrowser(server, { ...PHONE, deviceScaleFactor: 1 }, async (page, stranger) => {
    const seeContained = async (where, selector) => {
      await see(where, `${selector} bdi`, markup);
      assert.equal(await where.locator('img').count(), 0);
      const { x, width, excess } = await where.locator(selector).evaluate((box) => ({
        ...box.getBoundingClientRect().toJSON(),
        excess: box.scrollWidth - box.clientWidth,
      }));
      assert.ok(x >= 0 && x + width <= 390 && excess === 0, selector);
    };
    const [ada, eve] = [new Rival(page), new Rival(await stranger())];
    await eve.queue('Survival', hostile);
    await seeContained(eve.page, '#lobby');
    await ada.queue('Survival');
    await ada.beSeated();
    await seeContained(page, '#standings');
    const onlooker = await stranger();
    await onlooker.goto(`/watch/${ada.view.gameId}`);
    await seeContained(onlooker, '#match');

    await ada.sendForfeit();
    await eve.page.getByRole('button', { name: 'Rematch' }).click();
    await seeContained(page, '#ending .invites');
    await seeContained(page, '#ending');
    await seeContained(page, '#ending-pot');
    await seeContained(onlooker, '#ending');
    await onlooker.getByRole('link', { name: 'Watch replay' }).click();
    await seeContained(onlooker, 'html');
  });
});

test('a phone’s standings have room for a name beside a score, and an invisible name counts as none', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, DUNGEON_LEVELS: '2' });
  await inBrowser(server, { ...PHONE, deviceScaleFactor: 1 }, async (page, stranger) => {
    await seatPair([page, await stranger()], 'Score', ['Adelaide', '\u200b']);
    await see(page, '#standings', /Player \w{6}…\w{4}/);
    const own = page.locator('#standings .own .name');
    assert.equal(await own.evaluate((name) => name.scrollWidth - name.clientWidth), 0);
  });
});
