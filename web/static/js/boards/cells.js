import { make } from '../dom.js';

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} title
 * @property {string} className For its heading and its cells. `wide-only` leaves it out on a phone.
 * @property {(item: Item) => Node | string} contentOf
 */

/**
 * @template Item
 * @param {Column<Item>[]} columns
 * @param {Item} item
 */
export function rowOf(columns, item) {
  const cells = columns.map(({ className, contentOf }) => make('td', { className }, contentOf(item)));
  return make('tr', {}, ...cells);
}

/**
 * @param {Node | string} main
 * @param {string} detail
 */
export function twoLines(main, detail) {
  return make('div', {}, make('div', {}, main), make('div', { className: 'aside' }, detail));
}

/**
 * @template Item
 * @param {string} title
 * @param {(item: Item) => {href: string, subject: string}} targetOf A screen reader tells the links apart by `subject`.
 * @returns {Column<Item>}
 */
export function linkColumn(title, targetOf) {
  return {
    title,
    className: 'action',
    contentOf(item) {
      const { href, subject } = targetOf(item);
      return make('a', { className: 'button', href, ariaLabel: `${title}: ${subject}` }, title);
    },
  };
}

/**
 * What a table has before its rows.
 * @template Item
 * @param {string} caption
 * @param {Column<Item>[]} columns
 */
export function headOf(caption, columns) {
  const headings = columns.map(({ title, className }) => make('th', { scope: 'col', className }, title));
  return [make('caption', { className: 'unseen' }, caption), make('thead', {}, make('tr', {}, ...headings))];
}
