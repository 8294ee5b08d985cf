import { nameOf } from './people.js';

/**
 * @param {import('./story.js').Pot} pot
 * @param {import('./library.js').Person[]} players
 */
export function potLine({ taker, deed }, players) {
  return [taker === undefined ? 'You' : nameOf(players[taker]), ` ${deed}`];
}

/**
 * Fills a page's `.outcome` block.
 * @param {HTMLElement} block
 * @param {import('./story.js').Story} story
 * @param {import('./library.js').Person[]} players
 * @param {(Node | string)[]} [figures] In place of the story's own.
 */
export function showOutcome(block, story, players, figures = [story.figures]) {
  const { headline, winner, why, pot, prize, payout, isWon } = story;
  block.classList.toggle('won', isWon);
  const parts = {
    prize: [prize],
    payout: [payout],
    headline: winner === undefined ? [headline] : [nameOf(players[winner]), ` ${headline}`],
    why: [why],
    pot: pot ? potLine(pot, players) : [],
    figures,
  };
  for (const [name, content] of Object.entries(parts))
    block.querySelector(`.${name}`)?.replaceChildren(...content);
}
