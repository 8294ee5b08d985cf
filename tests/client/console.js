// Requests to the console's API.

import assert from 'node:assert/strict';
import { TICKET_SECRET } from '../web/tickets.js';

export const ADMIN_TOKEN = 'a-token-of-thirty-two-bytes-or-more';
export const SETTINGS = { ADMIN_TOKEN, TICKET_SECRET, ALLOW_BEATABLE_ODDS: 'true' };

/** With a body it is a POST. */
export function request({ url }, path, body, authorization = `Bearer ${ADMIN_TOKEN}`) {
  const method = body === undefined ? 'GET' : 'POST';
  return fetch(`${url}/admin/${path}`, { method, body, headers: authorization ? { authorization } : {} });
}

export async function admin(server, path, body) {
  const response = await request(server, path, body);
  const answer = await response.json();
  assert.equal(response.status, 200, `${path}: ${answer.message}`);
  return answer;
}

export async function refusalOf(...words) {
  const response = await request(...words);
  return [response.status, (await response.json()).code];
}
