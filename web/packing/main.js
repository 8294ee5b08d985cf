// Usage: node main.js MODULE TABLE STANDALONE
// Packs the browser client and the WebAssembly MODULE into the C++ source TABLE, and makes the STANDALONE verifier.

import { readFileSync, writeFileSync } from 'node:fs';
import { assetTable } from './asset_table.js';
import { bundle, filesUnder } from './sources.js';
import { standalonePage } from './standalone.js';

const [moduleFile, tableFile, standaloneFile] = process.argv.slice(2);
const module = readFileSync(moduleFile);
const worker = bundle('verifier/worker.js', { format: 'iife' });
const { html, policy } = standalonePage(module, worker);

const assets = new Map([
  ...filesUnder('pages'),
  ...filesUnder('static'),
  ['static/js/library.js', Buffer.from(bundle('static/js/library.js', { format: 'esm' }))],
  ['static/verifier/verifier.wasm', module],
  ['static/verifier/worker.js', Buffer.from(worker)],
  ['standalone/page.html', Buffer.from(html)],
  ['standalone/policy.txt', Buffer.from(policy)],
]);
writeFileSync(tableFile, assetTable(assets));
writeFileSync(standaloneFile, html);
