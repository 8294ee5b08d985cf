import { TryLater } from './errors.js';

/** A connection can die without closing, and a request on it would then wait for minutes. */
const SILENCE_MS = 8000;
export const PASSING_STATUSES = [429, 502, 503, 504];

/**
 * Fetches an answer, however slowly it comes, as long as it keeps coming. Throws `TryLater` if it doesn't.
 * @param {string} url
 * @param {number} [mostBytes] It stops reading once it has more.
 * @returns {Promise<{status: number, bytes: Uint8Array}>}
 */
export async function download(url, mostBytes = Infinity) {
  const stop = new AbortController();
  /** @type {<Answer>(step: Promise<Answer>) => Promise<Answer>} */
  const inTime = (step) => {
    const timer = setTimeout(() => stop.abort(), SILENCE_MS);
    return step.finally(() => clearTimeout(timer));
  };
  try {
    const response = await inTime(fetch(url, { signal: stop.signal }));
    const reader = response.body?.getReader();
    const chunks = [];
    for (let size = 0; reader && size <= mostBytes;) {
      const { value } = await inTime(reader.read());
      if (!value) break;
      chunks.push(value);
      size += value.length;
    }
    await reader?.cancel();
    return { status: response.status, bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()) };
  } catch (cause) {
    throw new TryLater(stop.signal.aborted ? 'The server doesn’t answer.' : 'The server can’t be reached.', {
      cause,
    });
  }
}

/**
 * The same for a file that must be there.
 * @param {string} url
 */
export async function downloadFile(url) {
  const { status, bytes } = await download(url);
  if (status === 200) return bytes;
  throw new (PASSING_STATUSES.includes(status) ? TryLater : Error)(
    `the server answered with status ${status}`,
  );
}
