import { make } from '../dom.js';
import { counted, sentence } from '../wording.js';
import { firstFailure } from './checks.js';

/** @import {Check} from './checks.js' */

const MARKS = { passed: '✓', failed: '✗', doubtful: '?', skipped: '–' };

/** @param {Check[]} checks */
export function checkList(checks) {
  const rows = checks.map(({ name, status, detail }) =>
    make(
      'li',
      { className: status },
      make('span', { className: 'mark', role: 'img', ariaLabel: status }, MARKS[status]),
      make(
        'span',
        {},
        make('b', {}, name),
        ' ',
        sentence(status === 'skipped' ? `not run: ${detail}` : detail),
      ),
    ),
  );
  return make('ul', { className: 'checks' }, ...rows);
}

/**
 * The checks of this browser, in one line.
 * @param {Check[]} checks
 */
export function verdictOn(checks) {
  const failure = firstFailure(checks);
  const passed = checks.filter((check) => check.status === 'passed').length;
  /** @type {(status: Check['status'], text: string) => HTMLElement} */
  const line = (status, text) => make('span', { className: `verdict ${status}` }, `${MARKS[status]} ${text}`);
  if (failure) return line('failed', `Check failed: ${failure.detail}`);
  if (checks.length === 0) return line('skipped', 'No checks ran in this browser: it has no WebCrypto here');
  if (passed < checks.length)
    return line('doubtful', `${passed} of ${checks.length} checks passed in this browser`);
  return line('passed', `${counted(passed, 'check')} passed in this browser`);
}
