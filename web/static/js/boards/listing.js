import { byId, make, setText } from '../dom.js';
import { TryLater, causeOf } from '../library.js';
import { PREFIX } from '../site.js';
import { headOf } from './cells.js';

/**
 * @template Item
 * @typedef {object} Layout
 * @property {string} caption
 * @property {import('./cells.js').Column<Item>[]} columns
 * @property {string} whenEmpty
 */

/** A page's table, and what stands in for it while it loads, is empty or fails. */
export class Listing {
  rows = make('tbody', {});
  more = make('button', { id: 'more', hidden: true }, 'More');
  #table = make('table', { hidden: true });
  #play = make('a', { className: 'button primary', href: `${PREFIX}/`, hidden: true }, 'Play a game');
  #retry = make('button', { hidden: true }, 'Try again');
  #whenEmpty = '';

  constructor() {
    const trouble = make('p', { id: 'trouble', className: 'warning', role: 'alert' });
    const status = make('p', { id: 'status', role: 'status' }, 'Loading…');
    byId('listing').append(this.#table, status, this.#play, trouble, this.#retry, this.more);
  }

  /**
   * Starts again, with no rows.
   * @template Item
   * @param {Layout<Item>} layout
   */
  reset({ caption, columns, whenEmpty }) {
    this.rows.replaceChildren();
    this.#table.replaceChildren(...headOf(caption, columns), this.rows);
    this.#whenEmpty = whenEmpty;
    this.more.hidden = true;
    this.#show({ status: 'Loading…' });
  }

  /** @param {boolean} hasMore */
  showLoaded(hasMore) {
    const isEmpty = this.rows.childElementCount === 0;
    this.more.hidden = !hasMore;
    this.#show(isEmpty ? { status: this.#whenEmpty, invites: true } : {});
  }

  /**
   * Keeps the rows that it has.
   * @param {unknown} error
   * @param {() => void} retry Offered if the failure may pass.
   */
  showFailure(error, retry) {
    const mayPass = error instanceof TryLater;
    const lead = this.rows.childElementCount > 0 ? 'The list can’t be updated' : 'The list can’t be loaded';
    this.#retry.onclick = retry;
    this.#show({ trouble: mayPass ? `${lead}. ${causeOf(error)}` : causeOf(error), mayPass });
  }

  /** @param {{status?: string, invites?: boolean, trouble?: string, mayPass?: boolean}} state */
  #show({ status = '', invites = false, trouble = '', mayPass = false }) {
    this.#table.hidden = this.rows.childElementCount === 0;
    this.#play.hidden = !invites;
    this.#retry.hidden = !mayPass;
    setText('status', status);
    setText('trouble', trouble);
  }
}
