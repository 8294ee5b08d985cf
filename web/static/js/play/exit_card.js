// The wait between a last move and its ending, where that must outlast the exit delay.

import { byId, setText } from '../dom.js';
import { fateOf } from '../people.js';
import { multiplier, seconds } from '../wording.js';

/** @param {import('../library.js').Game} [game] */
export function showExitWait(game) {
  const exit = game?.state === 'over' ? undefined : game?.exit;
  byId('exiting').hidden = !exit;
  if (!game || !exit) return;
  const { exitDelayMs = 0 } = game.rules;
  const leftMs = game.exitsInMs;
  setText('exiting-title', `${fateOf(exit.outcome)}: ${multiplier(exit.multiplierMilli)}, if no block lands`);
  setText(
    'exiting-clock',
    leftMs > 0 ? `${Math.ceil(leftMs / 1000)} s to go` : 'Waiting for the server’s word…',
  );
  setText(
    'exiting-why',
    `An ending must outlast ${seconds(exitDelayMs)}, since a player could hear of a block before the server does.`,
  );
  byId('exiting-bar', HTMLProgressElement).value = exitDelayMs > 0 ? 1 - leftMs / exitDelayMs : 1;
}
