// fairdelve-verify.html, from disk and with the network off.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { canonical } from './cheat.js';
import { inBrowser, see } from './browser.js';
import { signAgain } from './cheat.js';
import { Server, bin } from './server.js';

const FILE = join(bin, 'fairdelve-verify.html');

/** A won game, with the bot's record. */
function honestProof(server) {
  const [file] = server.run('fairdelve-bot', server.url).split(':');
  return JSON.parse(readFileSync(join(server.folder, file)));
}

/** Signs and links the statements again, in the record too, as an operator who lied all along would. */
function forged(server, honest, lie) {
  const proof = structuredClone(honest);
  lie(proof, proof.result.body.seats[0]);
  signAgain(server, proof.gameProof);
  const signed = `fairdelve/v1\n${canonical(proof.gameProof.body)}`;
  proof.result.body.gameProofHash = createHash('sha256').update(signed).digest('hex');
  signAgain(server, proof.result);
  for (const { received } of proof.record) {
    if (received?.type === 'game_over')
      Object.assign(received, { outcome: proof.result.body.seats[0].outcome, proof: null });
  }
  return proof;
}

function choose(page, content, name = 'proof.json') {
  const buffer = Buffer.from(
    typeof content === 'object' && !Buffer.isBuffer(content) ? JSON.stringify(content) : content,
  );
  return page.locator('#file').setInputFiles({ name, mimeType: 'application/json', buffer });
}

function hand(page, type, ...texts) {
  return page.evaluate(
    ([kind, contents]) => {
      const transfer = new DataTransfer();
      for (const content of contents) {
        if (kind === 'drop') transfer.items.add(new File([content], 'dropped.json'));
        else transfer.setData('text/plain', content);
      }
      const init = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
      document.body.dispatchEvent(
        kind === 'drop' ? new DragEvent(kind, init) : new ClipboardEvent(kind, init),
      );
    },
    [type, texts],
  );
}

async function offline(t, story) {
  const server = await Server.start(t);
  const honest = honestProof(server);
  await server.stop();
  await inBrowser({ port: 0 }, { offline: true }, async (page) => {
    await page.goto(pathToFileURL(FILE).href);
    await story(page, honest, server);
  });
}

test('it passes an honest proof, with its maps and its replay, by the key given or by none', (t) =>
  offline(t, async (page, honest, server) => {
    assert.ok(await page.locator('#from-a-server').isHidden());
    await hand(page, 'drop', JSON.stringify(honest));
    await see(page, '#outcome', new RegExp(`Escaped.*✓ 7 checks passed.*Signed by ${server.key}`, 's'));
    await see(page, '#any-key', 'Anyone can make a key');
    await see(page, '#winning-title', 'A winning line, to compare');
    assert.equal(await page.locator('#levels canvas').count(), 2);
    await page.keyboard.press('ArrowRight');
    await see(page, '#run-status', 'move 1 of');

    const checkWith = async (key) => {
      await page.locator('#key').fill(key);
      await page.keyboard.press('Enter');
    };
    await checkWith(` ${server.key.toUpperCase()} `);
    await see(page, '#browser-checks', 'signed by the key that you gave');
    await checkWith('0'.repeat(64));
    await see(page, '#outcome', 'fails the signatures check');
    await checkWith('abc');
    await see(page, '#trouble', 'the key must be 64 hex characters');
    await hand(page, 'paste', server.key);
    await see(page, '#browser-checks', 'signed by the key that you gave');
  }));

test('it fails a forged level, move, view, multiplier and forfeit', (t) =>
  offline(t, async (page, honest, server) => {
    const viewsIn = ({ record }) => record.filter(({ received }) => received?.type === 'game_update');
    const lies = {
      'layouts check.*Level 2': ({ gameProof }) =>
        (gameProof.body.layoutFingerprints[1].fingerprint = '0'.repeat(64)),
      'record check.*Move 1 is .* which you didn': ({ record }) =>
        (record.find(({ sent }) => sent?.type === 'player_move').sent.direction = 'wait'),
      'record check.*at turn 3 is false': (proof) => viewsIn(proof)[3].received.player.x++,
      'replay check.*multiplierMilli': (_, seat) => seat.multiplierMilli--,
      'record check.*you neither gave up': (proof, seat) => {
        Object.assign(seat, {
          moves: '',
          outcome: 'forfeit',
          depth: 1,
          treasure: false,
          multiplierMilli: 0,
          score: 0,
        });
        proof.record.splice(proof.record.indexOf(viewsIn(proof)[0]) + 1);
      },
    };
    for (const [finding, lie] of Object.entries(lies)) {
      await choose(page, forged(server, honest, lie));
      await see(page, '#outcome', new RegExp(`fails the ${finding}`, 's'));
    }
  }));

test('a file that it can’t read gets its cause, and the next file still works', (t) =>
  offline(t, async (page, honest) => {
    const text = JSON.stringify(honest);
    const unreadable = {
      'it is not valid JSON': text.slice(0, 500),
      'it is larger than 16 MiB': text.padEnd(16 * 1024 * 1024 + 1),
      'it is not a proof': '[]',
      'it is empty': '',
    };
    for (const [cause, content] of Object.entries(unreadable)) {
      await choose(page, content, '<b>.json');
      await see(page, '#trouble', `No verdict on <b>.json: ${cause}`);
      assert.ok(await page.locator('#game').isHidden());
      await hand(page, 'paste', text);
      await see(page, '#verdict', '✓ 7 checks passed');
    }
    await hand(page, 'paste', 'https://play.example.org/verify/abc');
    await see(page, '#trouble', 'That is a link');
    await hand(page, 'drop', text, text);
    await see(page, '#trouble', 'one proof at a time');
    await choose(page, Buffer.from(`\ufeff${text}\r\n`, 'utf16le'), 'notepad.json');
    await see(page, '#progress', 'Below is the verdict on notepad.json');
  }));

test('a server offers the same bytes, and says that a copy from elsewhere is the independent one', async (t) => {
  const server = await Server.start(t);
  for (const path of ['/verify', '/verify/', '/fairdelve-verify.html']) {
    for (const encoding of ['gzip', 'identity', 'gzip;q=0']) {
      const response = await fetch(server.url + path, { headers: { 'accept-encoding': encoding } });
      assert.equal(response.headers.get('content-encoding'), encoding === 'gzip' ? 'gzip' : null);
      assert.ok(readFileSync(FILE).equals(Buffer.from(await response.arrayBuffer())));
    }
  }
  await inBrowser(server, {}, async (page) => {
    await page.goto('/verify');
    await see(page, '#from-a-server', 'The independent one is a copy from elsewhere');
    await choose(page, honestProof(server));
    await see(page, '#verdict', '✓ 7 checks passed');
  });
});
