import { make } from '../dom.js';
import { firstFailure } from '../library.js';
import { counted, sentence } from '../wording.js';

/** @import {Check} from '../library.js' */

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
 * @param {Check[]} [checks] Nothing while they run.
 */
export function verdictOn(checks) {
  /** @type {(status: Check['status'], text: string) => HTMLElement} */
  const line = (status, text) => make('span', { className: `verdict ${status}` }, `${MARKS[status]} ${text}`);
  if (!checks) return line('skipped', 'Checking…');
  const failure = firstFailure(checks);
  const passed = checks.filter((check) => check.status === 'passed').length;
  if (failure) return line('failed', `Check failed: ${failure.detail}`);
  if (passed === 0) return line('skipped', `No verdict: ${checks[0].detail}`);
  const summary = `${counted(passed, 'check')} passed in this browser`;
  return passed < checks.length
    ? line('doubtful', `${summary}, but read the notes`)
    : line('passed', summary);
}
