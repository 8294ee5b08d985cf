// What an operator can do, and what they are told before and after.

import { byId, make } from '../dom.js';
import { linkTo } from './parts.js';
import { askFirst } from './question.js';
import { ask } from './requests.js';

/** Sends `done` after each action, since what the page shows is then out of date. */
export const actionEvents = new EventTarget();

/** @type {Record<string, string>} */
const BET_STATES = {
  cancelled: 'The bet is cancelled. No game can spend it, so it can be refunded.',
  live: 'The bet wasn’t cancelled, since a live game has spent it. Don’t refund it: ',
  settled: 'The bet wasn’t cancelled, since a game has settled it. Don’t refund it: ',
  unknown: 'The ticket is from before a restore, so the server can’t tell whether it was played.',
};

/**
 * @param {(Node | string)[]} words
 * @param {{warnings?: string[], isDone?: boolean}} [how]
 */
function report(words, { warnings = [], isDone = true } = {}) {
  const notice = byId('notice');
  const items = warnings.map((warning) => make('li', {}, `⚠ ${warning}`));
  notice.className = isDone && warnings.length === 0 ? 'passed' : 'doubtful';
  notice.replaceChildren(make('p', {}, ...words), make('ul', {}, ...items));
  notice.scrollIntoView({ block: 'nearest' });
  actionEvents.dispatchEvent(new Event('done'));
}

/**
 * @param {string} path
 * @param {import('./question.js').Question & {done: string}} words
 */
function order(path, words) {
  askFirst(words, async (note) => {
    await ask(path, note);
    report([words.done]);
  });
}

export function pause() {
  order('pause', {
    title: 'Pause new games?',
    effect: 'Nobody can start a game until you resume. Live games go on.',
    verb: 'Pause',
    done: 'Paused. Live games go on.',
  });
}

export function resume() {
  order('resume', {
    title: 'Resume new games?',
    effect: 'Players can start games again at once.',
    verb: 'Resume',
    done: 'New games can start again.',
  });
}

/** @param {string} playerId */
export function ban(playerId) {
  order(`players/${encodeURIComponent(playerId)}/ban`, {
    title: `Ban ${playerId}?`,
    effect: 'They can start no new game. A live game goes on, and no result changes.',
    verb: 'Ban',
    done: `${playerId} is banned.`,
  });
}

/** @param {string} playerId */
export function unban(playerId) {
  order(`players/${encodeURIComponent(playerId)}/unban`, {
    title: `Unban ${playerId}?`,
    effect: 'They can start games again at once.',
    verb: 'Unban',
    done: `${playerId} can play again.`,
  });
}

/** @param {string} playerId */
export function eraseName(playerId) {
  order(`players/${encodeURIComponent(playerId)}/erase-name`, {
    title: `Erase the name of ${playerId}?`,
    effect:
      'This can’t be undone. Their games stay, and they can take a name again. Backups keep the old one.',
    verb: 'Erase',
    done: `The name of ${playerId} is erased.`,
  });
}

export function reloadRules() {
  const question = {
    title: 'Reload the rules?',
    effect:
      'The server reads its settings files again. New games get the new rules, and live games keep theirs.',
    verb: 'Reload',
  };
  askFirst(question, async (note) => {
    /** @type {{changed: boolean, warnings: string[]}} */
    const { changed, warnings } = await ask('reload-rules', note);
    report([changed ? 'New games get the new rules.' : 'The rules are the same as before.'], { warnings });
  });
}

export function cancelBet() {
  const question = {
    title: 'Cancel a bet?',
    effect:
      'Its ticket will never start a game. This can’t be undone. A bet that a game has spent stays as it is.',
    verb: 'Cancel the bet',
    requiredField: 'The bet’s ticket',
  };
  askFirst(question, async (ticket) => {
    /** @type {{state: string, gameId?: string}} */
    const { state, gameId } = await ask('bets/cancel', ticket);
    report([BET_STATES[state], gameId ? linkTo('game', gameId) : ''], { isDone: state === 'cancelled' });
  });
}
