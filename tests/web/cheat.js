import { createPrivateKey, sign } from 'node:crypto';

const ED25519_PKCS8_PREFIX = '302e020100300506032b657004220420';

/** RFC 8785, which for values and key order is JavaScript's own way. */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const members = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`).join(',')}}`;
}

export function signAgain(server, statement) {
  const der = Buffer.from(ED25519_PKCS8_PREFIX + server.privateKey, 'hex');
  const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
  statement.signature = sign(null, Buffer.from(`fairdelve/v1\n${canonical(statement.body)}`), key).toString(
    'hex',
  );
}

export const LOSE = Symbol('lose');
export const CUT = Symbol('cut');

/**
 * Makes the server a cheat: `cheats[type]` may change each message of that type, in either direction. If it
 * returns `LOSE` the message is lost, and if `CUT` the connection too.
 */
export function interfere(page, cheats) {
  return page.routeWebSocket('/ws', (socket) => {
    const relay = (from, to) =>
      from.onMessage((text) => {
        const message = JSON.parse(text);
        const fate = cheats[message.type]?.(message);
        if (fate === CUT) socket.close();
        else if (fate !== LOSE) to.send(JSON.stringify(message));
      });
    const server = socket.connectToServer();
    relay(socket, server);
    relay(server, socket);
  });
}

export async function startAgainst(page, cheats) {
  await interfere(page, cheats);
  await page.goto('/');
  await page.locator('#start[open]').waitFor();
  await page.locator('#play').dispatchEvent('click');
}
