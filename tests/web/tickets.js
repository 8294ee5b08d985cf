import { createHmac } from 'node:crypto';

export const TICKET_SECRET = 'a secret of thirty-two bytes or more';

export function signTicket(claims, secret = TICKET_SECRET, header = {}) {
  const part = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
  const signed = `${part({ alg: 'HS256', ...header })}.${part(claims)}`;
  return `${signed}.${createHmac('sha256', secret).update(signed).digest('base64url')}`;
}

/** What the operator's site would give this player. */
export function ticketFor(sub, seconds = 3000, secret = TICKET_SECRET) {
  return signTicket({ sub, exp: Math.floor(Date.now() / 1000) + seconds }, secret);
}

/** The same, with a bet of 2,500 WOW unless `bet` says otherwise. */
export function betFor(sub, bet, seconds = 3000) {
  const iat = Date.now() / 1000;
  return signTicket({ sub, iat, exp: iat + seconds, bet: { amount: '2500', currency: 'WOW', ...bet } });
}
