// The pieces that the console's views share.

import { headOf, rowOf } from '../boards/cells.js';
import { byId, code, make } from '../dom.js';

/** @typedef {'player' | 'game' | 'bet'} Kind */

const SHOWN_OF_LONG_ID = 8;
const LONGEST_WHOLE_ID = 24;

/**
 * @param {Kind | 'find'} kind
 * @param {string} id
 */
export function addressOf(kind, id) {
  return `#${new URLSearchParams({ [kind]: id })}`;
}

/**
 * A long id keeps both ends, since an operator's ids often share a prefix.
 * @param {Kind} kind
 * @param {string} id
 */
export function linkTo(kind, id) {
  const text =
    id.length > LONGEST_WHOLE_ID ? `${id.slice(0, SHOWN_OF_LONG_ID)}…${id.slice(-SHOWN_OF_LONG_ID / 2)}` : id;
  return make('a', { className: 'id', href: addressOf(kind, id), title: id }, code(text));
}

/**
 * In UTC, as the totals' days and the server's log are.
 * @param {number} timeMs
 */
export function utc(timeMs) {
  return new Date(timeMs).toISOString().slice(0, 19).replace('T', ' ');
}

/** @param {string | bigint} amount It may be too large for a number. */
export function amountText(amount) {
  return BigInt(amount).toLocaleString('en').replace('-', '−');
}

/**
 * Somebody else's text, which mustn't reorder what is around it.
 * @param {string} text
 */
export function quoted(text) {
  return make('bdi', { className: 'quoted' }, text);
}

/**
 * Leaves equal content alone, so that a refresh takes neither the focus nor a selection.
 * @param {string} id
 * @param {HTMLElement} content
 */
export function show(id, content) {
  const place = byId(id);
  if (!content.isEqualNode(place.firstChild)) place.replaceChildren(content);
}

/**
 * @template Item
 * @param {string} id
 * @param {import('../boards/listing.js').Layout<Item>} layout
 * @param {Item[]} items
 */
export function showTable(id, { caption, columns, whenEmpty }, items) {
  if (items.length === 0) return show(id, make('p', { className: 'aside' }, whenEmpty));
  const rows = items.map((item) => rowOf(columns, item));
  // For a phone, where a table of amounts has no row of headings.
  for (const row of rows) columns.forEach(({ title }, index) => (row.cells[index].dataset.title = title));
  show(id, make('table', {}, ...headOf(caption, columns), make('tbody', {}, ...rows)));
}
