import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../web/ports.js';

const NOBODY = 65_534;

/** Starts an empty database on the stage, and gives its `DATABASE_URL`. */
export async function startPostgres(stage) {
  const folder = join(stage.folder, 'postgres');
  mkdirSync(folder);
  // PostgreSQL refuses to run as root.
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) {
    chmodSync(stage.folder, 0o711);
    chownSync(folder, NOBODY, NOBODY);
  }
  const env = { PATH: process.env.PATH, PGDATA: join(folder, 'data') };
  const bin = execFileSync('pg_config', ['--bindir'], { encoding: 'utf8' }).trim();
  const program = (name) => (existsSync(join(bin, name)) ? join(bin, name) : name);
  const terms = ['--no-sync', '--auth=trust', '--username=fairdelve', '--encoding=UTF8', '--no-locale'];
  execFileSync(program('initdb'), terms, { env, cwd: folder, ...owner });
  const port = await freePort();
  const command = [
    program('postgres'),
    '-h',
    '127.0.0.1',
    '-p',
    `${port}`,
    '-k',
    '',
    '-c',
    'shared_buffers=32MB',
  ];
  await stage.start(command, env, {
    port,
    readyAt: /ready to accept/,
    stopWith: 'SIGQUIT',
    cwd: folder,
    ...owner,
  });
  return `postgresql://fairdelve@127.0.0.1:${port}/postgres`;
}
