// Serves the page and its API on 127.0.0.1, and settles bets. docs/accounts.md explains it.

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Refusal, routes } from './api.js';
import { settings } from './settings.js';
import { keepSettling } from './settling.js';

/** @import {IncomingMessage, ServerResponse} from 'node:http' */

const MOST_BODY_BYTES = 1024;
const COOKIE_FLAGS = `Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax${settings.origin.startsWith('https:') ? '; Secure' : ''}`;
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': `default-src 'self'; img-src data:; frame-src ${new URL(settings.gameUrl).origin}; frame-ancestors 'none'`,
  'X-Content-Type-Options': 'nosniff',
};
const FILES = new Map(
  [
    ['GET /', 'index.html', 'text/html'],
    ['GET /page.js', 'page.js', 'text/javascript'],
    ['GET /page.css', 'page.css', 'text/css'],
  ].map(([route, name, type]) => [
    route,
    { type, content: readFileSync(new URL(`public/${name}`, import.meta.url)) },
  ]),
);

/** @param {IncomingMessage} request */
async function bodyOf(request) {
  if (request.method !== 'POST') return {};
  // A browser sends the cookie also with a request that another page makes, but says whose page that is.
  if (request.headers.origin !== settings.origin)
    throw new Refusal(403, `Open this site at ${settings.origin}.`);
  if (!(Number(request.headers['content-length']) <= MOST_BODY_BYTES))
    throw new Refusal(413, 'That is too long.');
  return Object(await json(request).catch(() => Promise.reject(new Refusal(400, 'That is no JSON.'))));
}

/**
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 */
async function serve(request, response) {
  /** @type {(status: number, type: string, content: string | Buffer) => void} */
  const send = (status, type, content) =>
    void response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(content);
  const route = `${request.method} ${request.url?.split('?')[0]}`;
  const file = FILES.get(route);
  if (file) return send(200, file.type, file.content);
  try {
    if (!Object.hasOwn(routes, route)) throw new Refusal(404, 'There is no such page.');
    const answer = await routes[route]({
      session: request.headers.cookie?.match(/(?:^|; )session=([\w-]+)/)?.[1] ?? '',
      body: await bodyOf(request),
      signIn: (session) => response.setHeader('Set-Cookie', `session=${session}; ${COOKIE_FLAGS}`),
    });
    send(200, 'application/json', JSON.stringify(answer));
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const { status, message } = error instanceof Refusal ? error : new Refusal(500, 'The site has a fault.');
    send(status, 'application/json', JSON.stringify({ message }));
  }
}

createServer(serve).listen(settings.port, '127.0.0.1', () => console.log(`Open ${settings.origin}`));
void keepSettling();
