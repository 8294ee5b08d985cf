// Turns what an address asks for into a board that exists, and back.

import { SOLO } from '../wording.js';
import { BOARDS, PERIODS } from './boards.js';

/** @import {Offered, RuleSet} from './shapes.js' */

/**
 * @template Option
 * @typedef {{options: Option[], chosen: Option}} Pick
 */

/**
 * @typedef {object} Choice
 * @property {Pick<string>} dungeon
 * @property {Pick<string>} mode
 * @property {{options: RuleSet[], chosen: RuleSet | undefined}} rules None until a game has ended.
 * @property {Pick<import('./boards.js').Board>} board
 * @property {Pick<import('./boards.js').Period>} period
 */

/** @param {RuleSet} ruleSet */
function modeOf({ mode }) {
  return mode ?? SOLO;
}

/**
 * Of those on offer and those once played, the one wished for, or else the first of those played.
 * @param {string[]} offered
 * @param {string[]} played
 * @param {string | null} wish
 * @returns {Pick<string>}
 */
function pickName(offered, played, wish) {
  const options = [...new Set([...offered, ...played])];
  const chosen = options.find((name) => name === wish) ?? played.at(0);
  return { options, chosen: chosen ?? options[0] };
}

/**
 * @template {{id: string}} Option
 * @param {Option[]} options
 * @param {string | null} wish
 * @returns {Pick<Option>}
 */
function pickById(options, wish) {
  return { options, chosen: options.find(({ id }) => id === wish) ?? options[0] };
}

/**
 * @param {URLSearchParams} wish Its `rules` imply a dungeon and a mode.
 * @param {Offered} offered
 * @param {RuleSet[]} ruleSets
 * @returns {Choice}
 */
export function choose(wish, { generators, modes }, ruleSets) {
  const named = ruleSets.find(({ id }) => id === wish.get('rules'));
  const busiestFirst = [...ruleSets].sort(
    (a, b) => Number(b.current) - Number(a.current) || b.games - a.games,
  );
  const dungeon = pickName(
    generators,
    busiestFirst.map(({ generator }) => generator),
    named?.generator ?? wish.get('dungeon'),
  );
  const inDungeon = busiestFirst.filter(({ generator }) => generator === dungeon.chosen);
  const mode = pickName(
    [SOLO, ...Object.keys(modes).filter((name) => modes[name].includes(dungeon.chosen))],
    inDungeon.map(modeOf),
    named ? modeOf(named) : wish.get('mode'),
  );
  const inMode = inDungeon.filter((ruleSet) => modeOf(ruleSet) === mode.chosen);
  const boards = BOARDS.filter(({ suits }) => suits(dungeon.chosen, mode.chosen));
  return {
    dungeon,
    mode,
    rules: pickById(inMode, wish.get('rules')),
    board: pickById(boards, wish.get('board')),
    period: pickById(PERIODS, wish.get('period')),
  };
}

/**
 * Names only earlier rules, so that a bookmark of the current board follows a change of settings.
 * @param {Choice} choice
 */
export function queryOf({ dungeon, mode, rules, board, period }) {
  const query = new URLSearchParams({
    dungeon: dungeon.chosen,
    mode: mode.chosen,
    board: board.chosen.id,
    period: period.chosen.id,
  });
  if (rules.chosen && !rules.chosen.current) query.set('rules', rules.chosen.id);
  return query;
}
