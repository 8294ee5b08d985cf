/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} spanMs */
export function clock(spanMs) {
  const seconds = Math.max(0, Math.floor(spanMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} spanMs */
export function clockInTenths(spanMs) {
  return `${clock(spanMs)}.${Math.floor(spanMs / 100) % 10}`;
}

/** @param {number} spanMs */
export function seconds(spanMs) {
  return `${spanMs / 1000} s`;
}

/** @param {number} milli */
export function multiplier(milli) {
  return `×${milli / 1000}`;
}

/** @param {number} timeMs */
export function moment(timeMs) {
  return new Date(timeMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {string} text */
export function capitalised(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}`;
}

/** @param {string} text */
export function sentence(text) {
  return `${capitalised(text)}${text.endsWith('.') ? '' : '.'}`;
}

/** Stands for the mode of a game that has none. */
export const SOLO = 'solo';

/** @param {number} place From 1 to 8. */
export function ordinal(place) {
  return `${place}${['st', 'nd', 'rd'][place - 1] ?? 'th'}`;
}

/**
 * The currency is the operator's text, so it is kept from turning the line around.
 * @param {string} amount
 * @param {{currency: string}} bet
 */
export function money(amount, { currency }) {
  return `${BigInt(amount).toLocaleString('en')}\u00a0\u2068${currency}\u2069`;
}
