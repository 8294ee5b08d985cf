// Speaks with the operator's page, if the game is in its frame. docs/accounts.md describes the messages.

import { operatorsSite } from '../site.js';

/** A browser that doesn't say whose frame it is gets each message once for every origin that it may be. */
const origins = operatorsSite().framers.filter(
  (origin) => parent !== window && origin === (location.ancestorOrigins?.[0] ?? origin),
);

export const isFramed = origins.length > 0;

/**
 * @param {'ready' | 'game_start' | 'game_end' | 'ticket_request'} kind
 * @param {object} fields
 */
export function tellParent(kind, fields) {
  for (const origin of origins) parent.postMessage({ type: `fairdelve:${kind}`, ...fields }, origin);
}

/** @param {{onTicket: (ticket: string) => void, onNoTicket: (why: string) => void}} listener */
export function listenToParent({ onTicket, onNoTicket }) {
  addEventListener('message', ({ source, origin, data }) => {
    if (source !== parent || !origins.includes(origin)) return;
    if (data?.type === 'fairdelve:ticket' && typeof data.ticket === 'string') onTicket(data.ticket);
    if (data?.type === 'fairdelve:no_ticket') onNoTicket(String(data.message ?? 'The site gave no ticket.'));
  });
}
