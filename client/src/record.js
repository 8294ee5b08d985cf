// Looks things up in a record.

import { isMatch } from './statements.js';
import { inOrderOfSeating } from './stints.js';

/** @import {ClientMessage, RecordEntry, ServerMessage} from './shapes.js' */

/**
 * A record closes with the first ending that was stored, so nothing that a server or a tab says later can change it.
 * @param {import('./stores/safe_store.js').SafeStore} store
 * @param {string} gameId
 * @returns {Promise<{record: RecordEntry[], isIncomplete: boolean}>}
 */
export async function readRecord(store, gameId) {
  const { entries, isIncomplete } = await store.read(gameId);
  const end = entries.findIndex(({ received }) => received?.type === 'game_over');
  return { record: inOrderOfSeating(end < 0 ? entries : entries.slice(0, end + 1), gameId), isIncomplete };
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
 * Whether the server owes the game a result, or has given one.
 * @param {RecordEntry[]} record
 */
export function hasBegun(record) {
  return record.some(({ received }) => ['roster', 'game_start', 'game_over'].includes(received?.type ?? ''));
}

/** @param {RecordEntry[]} record */
export function isOfSoloGame(record) {
  const offer = [...receivedIn(record, 'fairness_offer'), ...receivedIn(record, 'game_start')].at(0)?.offer;
  return offer !== undefined && !isMatch(offer.body.rules);
}
