// The least that a Colyseus server can do: one room with no state, which echoes moves. It prints its port, and
// answers each line of input with the processor time that it has used, in microseconds.

import { createServer } from 'node:http';

import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

class Echo extends Room {
  onCreate() {
    this.patchRate = 0;
    this.onMessage('move', (client, move) => client.send('move', move));
  }
}

const http = createServer();
const server = new Server({
  transport: new WebSocketTransport({ server: http, pingInterval: 0 }),
  greet: false,
});
server.define('echo', Echo);
await server.listen(0, '127.0.0.1');

console.log(/** @type {import('node:net').AddressInfo} */ (http.address()).port);
process.stdin.on('data', () => console.log(process.cpuUsage().user + process.cpuUsage().system));
process.stdin.on('end', () => process.exit());
