// Stakes and payouts, by currency and by day.

import { figure } from '../boards/labels.js';
import { byId, make } from '../dom.js';
import { amountText, quoted, showTable } from './parts.js';
import { ask } from './requests.js';

/** @import {Column} from '../boards/cells.js' */
/** @import {DayTotal} from './shapes.js' */

/** @param {DayTotal} total */
function keptCell({ stakes, payouts }) {
  const kept = BigInt(stakes) - BigInt(payouts);
  return make('b', { className: kept < 0n ? 'loss' : '' }, amountText(kept));
}

/** @type {Column<DayTotal>[]} */
const COLUMNS = [
  { title: 'Currency', className: 'kind', contentOf: ({ currency }) => quoted(currency) },
  { title: 'Bets', className: 'number', contentOf: ({ bets }) => figure(bets) },
  { title: 'Stakes', className: 'number', contentOf: ({ stakes }) => amountText(stakes) },
  { title: 'Payouts', className: 'number', contentOf: ({ payouts }) => amountText(payouts) },
  { title: 'Kept', className: 'number', contentOf: keptCell },
];

/** @param {DayTotal[]} days */
function byCurrency(days) {
  /** @type {Map<string, DayTotal>} */
  const sums = new Map();
  for (const total of days) {
    const { bets = 0, stakes = '0', payouts = '0' } = sums.get(total.currency) ?? {};
    sums.set(total.currency, {
      ...total,
      bets: bets + total.bets,
      stakes: `${BigInt(stakes) + BigInt(total.stakes)}`,
      payouts: `${BigInt(payouts) + BigInt(total.payouts)}`,
    });
  }
  return [...sums.values()].sort((one, other) => one.currency.localeCompare(other.currency));
}

export async function showTotals() {
  const period = byId('period', HTMLSelectElement);
  const asked = period.value;
  /** @type {{days: DayTotal[]}} */
  const { days } = await ask(`totals?days=${asked}`);
  if (period.value !== asked) return;
  const whenEmpty = 'No bet was settled in that time.';
  showTable('sums', { caption: 'The whole period', columns: COLUMNS, whenEmpty }, byCurrency(days));
  /** @type {Column<DayTotal>[]} */
  const columns = [{ title: 'Day', className: 'kind', contentOf: ({ day }) => day }, ...COLUMNS];
  showTable('days', { caption: 'Each day, newest first', columns, whenEmpty }, days);
  byId('by-day').hidden = days.length === 0;
}
