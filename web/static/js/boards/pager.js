import { fetchJson } from '../api.js';
import { rowOf } from './cells.js';

/** @import {Layout, Listing} from './listing.js' */
/** @import {Paging} from './shapes.js' */

/**
 * @template Answer
 * @param {string} path
 * @param {string} after A cursor, or nothing for the first page.
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answer & Paging>}
 */
export function fetchPage(path, after, query = {}) {
  return fetchJson(`${path}?${new URLSearchParams(after ? { ...query, after } : query)}`);
}

/** Fills a listing a page at a time. */
export class Pager {
  #listing;
  /** @type {symbol | undefined} Only the latest request counts, so a slow answer can't land in another list. */
  #awaited;

  /** @param {Listing} listing */
  constructor(listing) {
    this.#listing = listing;
  }

  /**
   * @template Item
   * @param {Layout<Item>} layout
   * @param {(after: string) => Promise<Paging & {items: Item[]}>} fetchItems
   */
  open(layout, fetchItems) {
    const listing = this.#listing;
    /** @param {string} after */
    const load = async (after) => {
      const request = (this.#awaited = Symbol());
      try {
        const { items, next, more } = await fetchItems(after);
        if (request !== this.#awaited) return;
        const rows = items.map((item) => rowOf(layout.columns, item));
        listing.rows.append(...rows);
        listing.more.onclick = () => load(next);
        listing.showLoaded(more);
        // The button may be gone, and a keyboard would have to go back over the new rows.
        if (after) rows[0]?.querySelector('a')?.focus({ preventScroll: true });
      } catch (error) {
        if (request === this.#awaited) listing.showFailure(error, () => load(after));
      }
    };
    listing.reset(layout);
    load('');
  }
}
