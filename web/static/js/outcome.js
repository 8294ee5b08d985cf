import { nameOf } from './people.js';

/**
 * Fills a page's `.outcome` block.
 * @param {HTMLElement} block
 * @param {import('./story.js').Story} story
 * @param {import('./protocol.js').Person[]} players
 * @param {(Node | string)[]} [figures] In place of the story's own.
 */
export function showOutcome(block, story, players, figures = [story.figures]) {
  const { headline, winner, why, prize, isWon } = story;
  block.classList.toggle('won', isWon);
  const parts = {
    prize: [prize],
    headline: winner === undefined ? [headline] : [nameOf(players[winner]), ` ${headline}`],
    why: [why],
    figures,
  };
  for (const [name, content] of Object.entries(parts))
    block.querySelector(`.${name}`)?.replaceChildren(...content);
}
