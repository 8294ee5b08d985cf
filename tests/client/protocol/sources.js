import { readFileSync, readdirSync } from 'node:fs';

const ROOT = new URL('../../../', import.meta.url);
export const textOf = (path) => readFileSync(new URL(path, ROOT), 'utf8');
export const filesIn = (folder) => readdirSync(new URL(folder, ROOT)).map((name) => `${folder}/${name}`);
export const goldenProofs = filesIn('tests/golden/proofs').map((path) => JSON.parse(textOf(path)));
/** Of the game in docs/protocol.md. */
export const exampleProof = JSON.parse(textOf('tests/client/protocol/example-proof.json'));
