// Brings every bet to an end: by its game's result, or by a refund.

import { setTimeout as sleep } from 'node:timers/promises';
import { cancel, resultsAfter } from './game_server.js';
import * as ledger from './ledger.js';
import { settings } from './settings.js';

/**
 * Only the game server knows whether a bet was used. An expired ticket may have started a game just in time.
 * @param {ledger.Bet} bet
 */
export async function refundIfUnused(bet) {
  const { state } = await cancel(bet);
  if (state === 'cancelled' || state === 'unknown') ledger.refund(bet, state);
}

async function readResults() {
  for (let more = true; more;) {
    const page = await resultsAfter(ledger.cursor());
    if (page.results.length > 0) ledger.settle(page);
    more = page.more;
  }
}

async function refundOverdue() {
  for (const bet of ledger.overdueBets()) {
    // Also one that is live now is asked about again, since a restore could make the server forget its game.
    ledger.askAgainAt(bet, Date.now() + 20 * settings.pollMs);
    await refundIfUnused(bet);
  }
}

export async function keepSettling() {
  let lastTrouble = '';
  for (;;) {
    await sleep(settings.pollMs);
    try {
      await readResults();
      await refundOverdue();
      lastTrouble = '';
    } catch (error) {
      if (`${error}` !== lastTrouble) console.error(`Settling is put off. ${error}`);
      lastTrouble = `${error}`;
    }
  }
}
