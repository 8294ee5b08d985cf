import { createHmac } from 'node:crypto';

export const TICKET_SECRET = 'a secret of thirty-two bytes or more';

/** What the operator's site would give this player. */
export function ticketFor(sub, seconds = 3000, secret = TICKET_SECRET) {
  const part = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
  const signed = `${part({ alg: 'HS256' })}.${part({ sub, exp: Math.floor(Date.now() / 1000) + seconds })}`;
  return `${signed}.${createHmac('sha256', secret).update(signed).digest('base64url')}`;
}
