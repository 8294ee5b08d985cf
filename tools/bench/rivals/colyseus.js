// Usage: node colyseus.js PLAYERS PACE_MS WARM_UP_SECONDS SECONDS
// Loads a Colyseus room on loopback, and prints its processor time for each echoed move, in microseconds.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { Client } from 'colyseus.js';

const [players, paceMs, warmUpSeconds, seconds] = process.argv.slice(2).map(Number);
const server = spawn(process.execPath, [fileURLToPath(new URL('colyseus_room.js', import.meta.url))], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
/** @returns {Promise<number>} */
const nextNumber = async () => Number(await once(server.stdout, 'data'));
const client = new Client(`ws://127.0.0.1:${await nextNumber()}`);
let echoes = 0;

/** @returns {Promise<import('colyseus.js').Room>} */
async function join() {
  const room = await client.joinOrCreate('echo');
  room.onLeave(() => {
    throw new Error('Colyseus closed a connection');
  });
  return room;
}

/** @param {import('colyseus.js').Room} room */
function play(room) {
  let turn = 0;
  let nextAt = performance.now() + Math.random() * paceMs;
  const moveWhenDue = () =>
    setTimeout(() => {
      nextAt = performance.now() + paceMs;
      room.send('move', { turn: turn++, direction: 'right' });
    }, nextAt - performance.now());
  room.onMessage('move', () => {
    echoes++;
    moveWhenDue();
  });
  moveWhenDue();
}

/** @returns {Promise<{micros: number, echoes: number}>} */
async function usage() {
  server.stdin.write('\n');
  return { micros: await nextNumber(), echoes };
}

const rooms = [];
while (rooms.length < players) rooms.push(await join());
rooms.forEach(play);
await sleep(warmUpSeconds * 1000);
const before = await usage();
await sleep(seconds * 1000);
const after = await usage();
console.log((after.micros - before.micros) / (after.echoes - before.echoes));
process.exit();
