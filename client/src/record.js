// Looks things up in a record.

/** @import {ClientMessage, RecordEntry, ServerMessage} from './shapes.js' */

/** @typedef {RecordEntry & {stint?: number}} StoredEntry `stint` grows with each connection from one store. */

/**
 * A tab that has lost its seat may note its last messages after the next tab's first, so they are put in order.
 * @param {import('./stores/store.js').Store} store
 * @param {string} gameId
 * @returns {Promise<RecordEntry[]>}
 */
export async function readRecord(store, gameId) {
  /** @type {StoredEntry[]} */
  const entries = await store.recordOf(gameId);
  return entries
    .sort((a, b) => (a.stint ?? 0) - (b.stint ?? 0))
    .map((entry) => ({ ...entry, stint: undefined }));
}

/**
 * @template {ServerMessage['type']} Type
 * @param {RecordEntry[]} record
 * @param {Type} type
 */
export function receivedIn(record, type) {
  const messages = record.flatMap(({ received }) => (received?.type === type ? [received] : []));
  return /** @type {Extract<ServerMessage, {type: Type}>[]} */ (messages);
}

/**
 * @template {ClientMessage['type']} Type
 * @param {RecordEntry[]} record
 * @param {Type} type
 */
export function sentIn(record, type) {
  const messages = record.flatMap(({ sent }) => (sent?.type === type ? [sent] : []));
  return /** @type {Extract<ClientMessage, {type: Type}>[]} */ (messages);
}

/**
 * The seat that the record's owner was first given.
 * @param {RecordEntry[]} record
 */
export function seatIn(record) {
  const seats = record.map(({ received }) => (received && 'seat' in received ? received.seat : undefined));
  return seats.find((seat) => typeof seat === 'number');
}

/**
 * Whether the server owes the game a result.
 * @param {RecordEntry[]} record
 */
export function hasBegun(record) {
  return record.some(({ received }) => received?.type === 'roster' || received?.type === 'game_start');
}
