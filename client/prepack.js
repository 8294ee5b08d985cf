// Run by `npm pack`. It fills dist/ with the verifier that the build has made, and with the type declarations.

import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const module = join(process.env.FAIRDELVE_BIN ?? '../build/bin', '../fairness/module/verifier.wasm');
if (!existsSync(module) || !existsSync('../node_modules/typescript')) {
  console.error('First run scripts/build, and then npm ci, in the folder above.');
  process.exit(1);
}
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
copyFileSync(module, 'dist/verifier.wasm');
const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [compiler, '--project', 'tsconfig.types.json'], { stdio: 'inherit' });
