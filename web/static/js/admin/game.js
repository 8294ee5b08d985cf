// One game, with what a dispute about it needs.

import { replayAddress, watchAddress } from '../api.js';
import { byId, code, make, setFacts } from '../dom.js';
import { badgeOf, fateOf } from '../people.js';
import { capitalised } from '../wording.js';
import { showBets } from './bets.js';
import { linkTo, utc } from './parts.js';
import { openReplay } from './replay.js';
import { showTimeline } from './timeline.js';

const STATES = {
  live: 'Live',
  finished: 'Finished',
  dropped: 'Dropped: the server gave it up without a result',
};

/** @param {import('./shapes.js').GameFile} game */
export function showGame(game) {
  const { gameId, state, startedAt, endedAt, outcome, seats, bets } = game;
  const players = seats?.map(({ playerId }, seat) =>
    make('li', {}, badgeOf(seat), ' ', linkTo('player', playerId)),
  );
  /** @type {[string, Node | string][]} */
  const facts = [
    ['Id', code(gameId)],
    ['State', make('b', {}, STATES[state])],
    // A match has one for each seat, which its ranking shows.
    ['Outcome', outcome && seats?.length === 1 ? capitalised(fateOf(outcome)) : ''],
    ['Began', startedAt ? `${utc(startedAt)} UTC` : ''],
    ['Ended', endedAt ? `${utc(endedAt)} UTC` : ''],
    ['Players', players ? make('ul', {}, ...players) : ''],
  ];
  setFacts(
    byId('game-facts'),
    facts.filter(([, value]) => value),
  );
  Object.assign(byId('verify'), { hidden: state !== 'finished', href: replayAddress(gameId) });
  Object.assign(byId('watch'), { hidden: state !== 'live', href: watchAddress(gameId) });
  showBets('game-bets', bets, 'player');
  byId('dispute').hidden = state === 'dropped';
  byId('replay-later').hidden = state !== 'live';
  if (state !== 'dropped') showTimeline(game);
  if (state === 'finished') void openReplay(gameId);
}
