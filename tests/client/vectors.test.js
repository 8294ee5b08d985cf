import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createPublicKey, verify } from 'node:crypto';
import { rmSync, writeFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { bin } from '../web/server.js';
import { read } from './protocol/description.js';
import { canonical, masterSeedOf, sealOf, sha256, signedText } from './protocol/hashes.js';
import { exampleProof, goldenProofs, textOf } from './protocol/sources.js';

test('the vectors follow from the formulas, and are what the real programs compute', (t) => {
  const { seals, statements, masterSeeds } = read('vectors.json');
  const folder = mkdtempSync(join(tmpdir(), 'fairdelve-vectors-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (program, words, options) => JSON.parse(execFileSync(join(bin, program), words, options));
  function fairProofWith(text) {
    const proof = [exampleProof, ...goldenProofs].find((one) => JSON.stringify(one).includes(text));
    assert.ok(proof, `no real game has ${text}`);
    assert.ok(run('fairdelve-verify', ['--json', '-'], { input: JSON.stringify(proof) }).valid);
    return proof;
  }

  for (const seal of seals) {
    assert.equal(sealOf(seal), seal.seedHash);
    assert.ok(
      fairProofWith(seal.seedHash).roster.body.seats.some(({ seedHash }) => seedHash === seal.seedHash),
    );
  }

  for (const { body, serverKey, signature, ...vector } of statements) {
    const bytes = Buffer.from(signedText(body));
    assert.deepEqual(vector, {
      signedText: `${bytes}`,
      signedHex: bytes.toString('hex'),
      hash: sha256(bytes),
    });
    const x = Buffer.from(serverKey, 'hex').toString('base64url');
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    assert.ok(verify(null, bytes, key, Buffer.from(signature, 'hex')));
    // The next statement links to this one by its hash.
    assert.deepEqual(fairProofWith(vector.hash)[body.kind], { body, signature });
  }

  // No proof holds its master seed, but only the right one deals the level that was signed.
  for (const vector of masterSeeds) {
    assert.equal(masterSeedOf(vector), vector.masterSeed);
    const { offer, gameProof } = fairProofWith(vector.serverSeed);
    const { generator, maxDepth, ...rules } = offer.body.rules;
    const options = Object.entries({ ...rules, levels: maxDepth })
      .filter(([key]) => !['rulesVersion', 'generatorVersion', 'mode'].includes(key))
      .map(([key, value]) =>
        key.endsWith('Milli') ? [key.replace(/Milli$/, ''), value / 1000] : [key, value],
      );
    const env = { RULES_FILE: join(folder, 'rules.json') };
    writeFileSync(env.RULES_FILE, JSON.stringify(Object.fromEntries(options)));
    const { level } = run('fairdelve-lab', ['level', '--generator', generator, '--json', vector.masterSeed], {
      env,
    });
    assert.equal(
      sha256(`fairdelve/layout/v1\n${vector.masterSeed}\n${canonical(level)}`),
      gameProof.body.layoutFingerprint,
    );
  }

  // The page breaks long lines, and indents what follows.
  const page = textOf('docs/protocol.md').replace(/\n +/g, '');
  const { signedText: text, hash } = statements.find(({ body }) => body.kind === 'gameProof');
  for (const value of [
    ...Object.values(seals[0]),
    text.split('\n')[1],
    hash,
    ...masterSeeds.flatMap(Object.values).flat(),
  ]) {
    assert.ok(page.includes(value), `docs/protocol.md lacks ${value}`);
  }
});
