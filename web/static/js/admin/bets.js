// One bet, and lists of them.

import { twoLines } from '../boards/cells.js';
import { byId, code, make, setFacts } from '../dom.js';
import { capitalised, money } from '../wording.js';
import { linkTo, showTable, utc } from './parts.js';

/** @import {Column} from '../boards/cells.js' */
/** @import {Bet} from './shapes.js' */

/** @param {Bet} bet */
function payoutOf(bet) {
  return bet.payout === undefined ? '–' : money(bet.payout, bet);
}

/** @param {Bet} bet */
function gameOf({ gameId }) {
  return gameId ? linkTo('game', gameId) : '–';
}

/** @type {Record<'game' | 'player', Column<Bet>>} */
const LINK_COLUMNS = {
  game: { title: 'Game', className: '', contentOf: gameOf },
  player: { title: 'Player', className: '', contentOf: ({ playerId }) => linkTo('player', playerId) },
};

/**
 * @param {string} id Of the place on the page.
 * @param {Bet[]} bets
 * @param {keyof typeof LINK_COLUMNS} linked What tells them apart.
 */
export function showBets(id, bets, linked) {
  /** @type {Column<Bet>[]} */
  const columns = [
    {
      title: 'Bet',
      className: '',
      contentOf: (bet) => twoLines(linkTo('bet', bet.id), capitalised(bet.state)),
    },
    LINK_COLUMNS[linked],
    { title: 'Spent (UTC)', className: '', contentOf: ({ spentAt }) => utc(spentAt) },
    { title: 'Stake', className: 'number', contentOf: (bet) => money(bet.amount, bet) },
    { title: 'Payout', className: 'number', contentOf: payoutOf },
  ];
  showTable(id, { caption: 'Bets', columns, whenEmpty: 'No bets.' }, bets);
}

/** @param {Bet} bet */
export function showBet(bet) {
  setFacts(byId('bet-facts'), [
    ['Id', code(bet.id)],
    ['State', make('b', {}, capitalised(bet.state))],
    ['Stake', money(bet.amount, bet)],
    ['Payout', payoutOf(bet)],
    ['Player', linkTo('player', bet.playerId)],
    ['Game', gameOf(bet)],
    [bet.gameId ? 'Spent' : 'Cancelled', `${utc(bet.spentAt)} UTC`],
  ]);
}
