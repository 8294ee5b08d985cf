// The console's API, and the token that opens it.

import { Refused, TryLater } from '../library.js';
import { PREFIX } from '../site.js';

const PATIENCE_MS = 15_000;
const STORAGE_KEY = `fairdelve-console${PREFIX}`;

/** Sends `refused` once the server has turned the token down. */
export const tokenEvents = new EventTarget();
let token = '';

/** The token that this tab signed in with before it was reloaded. */
export function rememberedToken() {
  try {
    return sessionStorage.getItem(STORAGE_KEY) ?? '';
  } catch {
    return '';
  }
}

/** @param {string} text Empty to forget it. */
export function useToken(text) {
  token = text;
  try {
    if (text) sessionStorage.setItem(STORAGE_KEY, text);
    else sessionStorage.removeItem(STORAGE_KEY);
  } catch {
    // It then lasts as long as the page.
  }
}

/**
 * Throws an error that a person can read.
 * @template Answer
 * @param {string} path Below `/admin/`.
 * @param {string} [body] With one, even an empty one, it is an action.
 * @returns {Promise<Answer>}
 */
export async function ask(path, body) {
  const sent = token;
  const refusal = new Refused({ code: 'bad_token', message: 'That isn’t this server’s token.' });
  // Even an empty one would count against the address as a wrong token.
  if (!sent) throw refusal;
  const response = await fetch(`${PREFIX}/admin/${path}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { Authorization: `Bearer ${sent}` },
    body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((cause) => {
    throw new TryLater('The server can’t be reached.', { cause });
  });
  if (response.status === 401) {
    if (token === sent) {
      useToken('');
      tokenEvents.dispatchEvent(new Event('refused'));
    }
    throw refusal;
  }
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  const {
    code = 'unreadable',
    message = `The server’s answer, with status ${response.status}, can’t be read.`,
  } = answer ?? {};
  throw new Refused({ code, message });
}

/**
 * Nothing if the server has no record of it.
 * @template Answer
 * @param {Promise<Answer>} request
 */
export function ifKnown(request) {
  return request.catch((error) => {
    if (error instanceof Refused && error.code === 'not_found') return undefined;
    throw error;
  });
}
