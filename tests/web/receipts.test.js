import assert from 'node:assert/strict';
import { webcrypto } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkReceipts } from '../../web/static/js/fair/receipt_checks.js';
import { PATIENCE_MS, SMALL, downloadAndVerify, inBrowser, recordCheckOf, see } from './browser.js';
import { signAgain, startAgainst } from './cheat.js';
import { Player, tap } from './player.js';
import { QUICK_MATCHES, seatPair } from './rival.js';
import { Server } from './server.js';

// Debian 12's Node.js 18 has no such global.
globalThis.crypto ??= webcrypto;

/** The server signs one receipt a second. */
const RECEIPT_GAP_MS = 1100;

/** Takes over the page's five-second timer. */
function holdTimer(page) {
  return page.addInitScript(() => {
    const { setInterval } = globalThis;
    globalThis.setInterval = (task, ms) =>
      ms === 5000 ? (globalThis.ringTimer = task) : setInterval(task, ms);
  });
}

function ringTimer(page) {
  return page.evaluate(() => globalThis.ringTimer());
}

/** Waits until the test, and then the page, has heard something. */
async function until(page, isSo) {
  const giveUpAt = Date.now() + PATIENCE_MS;
  while (!isSo()) {
    assert.ok(Date.now() < giveUpAt, `${isSo} never held`);
    await sleep(10);
  }
  await page.evaluate(() => undefined);
}

function checkOf(report, wanted) {
  return report.checks.find(({ name }) => name === wanted);
}

function downloaded(server, gameId) {
  return JSON.parse(readFileSync(join(server.folder, `fairdelve-${gameId.slice(0, 12)}.json`)));
}

test('receipts outlast a reload, and the download holds them and the log', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, SMALL, async (page) => {
    const player = new Player(page);
    const requests = () => player.sent.filter(({ type }) => type === 'receipt_request').length;
    await holdTimer(page);
    await player.begin();
    await ringTimer(page);
    await player.step('wait');
    await ringTimer(page);
    await until(page, () => player.last('receipt'));
    await ringTimer(page);
    await player.step('wait');
    assert.equal(requests(), 1, 'none is asked for a turn that has one');

    // One of two at once is too soon.
    await page.evaluate(() => [globalThis.ringTimer(), globalThis.ringTimer()]);
    await until(page, () => player.last('error'));
    assert.equal(player.last('error').code, 'rate_limited');
    await player.step('wait');
    assert.doesNotMatch(await page.evaluate(() => globalThis.announced.join()), /again|receipt/i);
    assert.equal(player.sent.filter(({ type }) => type === 'player_move').length, 3);

    await page.reload();
    await player.reach(3);
    await player.giveUp();
    await see(page, '#ending', /8 checks passed.*The result agrees with \d receipts?/s);
    await ringTimer(page);
    const { gameId } = player.view;
    const report = await downloadAndVerify(server, page, '#ending');
    assert.match(recordCheckOf(report), /receipt/);
    assert.ok(checkOf(report, 'log').ok);
    assert.equal(requests(), 3);

    const ofOtherStatements = async (route) => {
      const json = await (await route.fetch()).json();
      json.result.body.endedAt++;
      await route.fulfill({ json });
    };
    for (const answer of [ofOtherStatements, () => 'never']) {
      await page.route('/api/verify/*', answer, { times: 1 });
      await downloadAndVerify(server, page, '#ending');
      assert.equal(downloaded(server, gameId).log, undefined);
    }

    await page.getByRole('link', { name: 'Watch replay' }).click();
    await see(page, '#browser-checks .passed', 'Receipts');
    await see(page, '#server-checks .passed', /^✓Log /);
    assert.ok(checkOf(await downloadAndVerify(server, page, '#checks'), 'log').ok);
  });
});

test('a seat of a match gets receipts unprompted, until it is out', async (t) => {
  const server = await Server.start(t, { ...QUICK_MATCHES, MATCH_TICK_MS: '200' });
  await inBrowser(server, SMALL, async (page, stranger) => {
    const other = await stranger();
    await holdTimer(other);
    const [ada, bo] = await seatPair([page, other], 'Race');
    await bo.sendForfeit();
    await other.locator('#sidelines').waitFor();
    await ringTimer(other);
    await ada.stepAside();
    await ada.until(() => ada.last('receipt'));
    await ada.sendForfeit();
    await see(page, '#ending', /8 checks passed.*The result agrees with/s);
    assert.match(recordCheckOf(await downloadAndVerify(server, page, '#ending')), /receipt/);
    assert.ok(!bo.sent.some(({ type }) => type === 'receipt_request'));
  });
});

test('a server that goes back on a receipt, or signs it badly, is caught', async (t) => {
  const server = await Server.start(t);
  await inBrowser(server, SMALL, async (page) => {
    let receipt;
    const cheats = { receipt: (message) => (receipt = message.receipt) };
    const playOneMove = async () => {
      receipt = undefined;
      await see(page, '#surroundings', 'Turn 0,');
      await tap(page, 'wait');
      await see(page, '#surroundings', 'Turn 1,');
      await ringTimer(page);
      await until(page, () => receipt);
      await new Player(page).sendForfeit();
    };
    cheats.game_over = ({ proof }) => {
      proof.result.body.seats[0].moves = '';
      signAgain(server, proof.result);
    };
    await holdTimer(page);
    await startAgainst(page, cheats);
    await playOneMove();
    await see(
      page,
      '#alarm',
      'signed two things that disagree: a receipt for 1 move, and a result that stops at 0',
    );
    await see(page, '#ending .checks .failed', 'you were shown turn 1');

    const { result, offer } = await (await fetch(`${server.url}/api/verify/${receipt.body.gameId}`)).json();
    const lies = {
      'holds other moves': (body) => (body.seats[0].moves = 'U'),
      'is of other levels': (body) => (body.gameProofHash = '0'.repeat(64)),
      'never began': (body) => delete body.gameProofHash,
    };
    // A badly signed receipt beside it mustn't hide the contradiction.
    const receipts = [{ ...receipt, signature: '0'.repeat(128) }, receipt];
    for (const [warning, lie] of Object.entries(lies)) {
      const changed = structuredClone(result);
      lie(changed.body);
      signAgain(server, changed);
      await assert.rejects(checkReceipts(offer, changed, receipts), RegExp(`disagree.*${warning}`));
    }

    delete cheats.game_over;
    cheats.receipt = (message) => (receipt = message.receipt).body.at++;
    await sleep(RECEIPT_GAP_MS);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Play again' }).click();
    await playOneMove();
    await see(page, '#alarm', 'A receipt isn’t signed');
  });
});
