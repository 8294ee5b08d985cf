import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocket, WebSocketServer } from 'ws';

/**
 * A dishonest server, made of an honest one. `up` and `down` give the message to pass on, if any. `get` gives
 * `[status, json]` to answer a request itself.
 */
export async function liar(t, server, { up = (message) => message, down = (message) => message, get } = {}) {
  const http = createServer(async (request, response) => {
    const lie = get?.(request.url);
    const truth = lie ? undefined : await fetch(server.url + request.url).catch(() => undefined);
    response
      .writeHead(lie?.[0] ?? truth?.status ?? 503)
      .end(lie ? JSON.stringify(lie[1]) : await truth?.text());
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const house = { url: `http://127.0.0.1:${http.address().port}` };
  new WebSocketServer({ server: http }).on('connection', (near) => {
    const far = new WebSocket(`${server.url.replace('http', 'ws')}/ws`).on('error', () => undefined);
    const opened = once(far, 'open');
    const pass = (message, to) => message && to.send(JSON.stringify(message));
    Object.assign(house, { say: (message) => pass(message, near), cut: () => near.terminate() });
    far.on('message', (text) => pass(down(JSON.parse(text)), near));
    near.on('message', async (text) => pass(await opened.then(() => up(JSON.parse(text))), far));
    near.on('close', () => far.terminate());
  });
  t.after(() => {
    http.close();
    http.closeAllConnections();
  });
  return house;
}
