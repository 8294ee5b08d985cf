// Looks things up in a record.

/** @import {ClientMessage, RecordEntry, ServerMessage} from '../protocol.js' */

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
 * @param {number} [otherwise]
 */
export function seatIn(record, otherwise = 0) {
  const seats = record.map(({ received }) => (received && 'seat' in received ? received.seat : undefined));
  return seats.find((seat) => seat !== undefined) ?? otherwise;
}
