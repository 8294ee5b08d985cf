// The rules in force. What they share is said once, and each dungeon unfolds to the rest.

import { generatorNamed, modeNamed } from '../catalog.js';
import { byId, code, make, setFacts } from '../dom.js';
import { isMatch } from '../library.js';
import { costOfCatch, prizesAfter, shareOfStake } from '../payout_words.js';
import { hasPot, longestRiseMs, rises } from '../payouts.js';
import { capitalised, clock, counted, seconds } from '../wording.js';
import { meanMultiplier, percent, shortId, tableOf } from './parts.js';

/** @import {Rules, RulesInForce} from './shapes.js' */
/** @typedef {(rules: Rules, ceiling: number) => string | false} Trait */

/** @param {Rules} rules */
function deadlineOf({ blockSource, chain, blockTimeMs, idleLimitMs }) {
  if (blockSource === 'none') return `None, but ${clock(idleLimitMs)} without a move forfeits`;
  const block = blockSource === 'simulated' ? `A simulated ${chain} block` : `The next ${chain} block`;
  return `${block}, after ${clock(blockTimeMs)} on average`;
}

/** @param {Rules} rules */
function riseOf(rules) {
  const { escapeRiseMilli = 0, treasureRiseMilli = 0, blockTimeMs } = rules;
  return (
    `${escapeRiseMilli / 1000} for every ${clock(blockTimeMs)} at risk, or ${treasureRiseMilli / 1000} with the treasure, ` +
    `for up to ${clock(longestRiseMs(rules))}`
  );
}

/** @param {Rules} rules */
function matchPrizeOf(rules) {
  return hasPot(rules)
    ? `The pot: all the stakes, less ${shareOfStake(rules.rakeMilli ?? 0)}`
    : prizesAfter(rules);
}

/** @type {Record<string, Trait>} What a player would notice, where it applies. */
const TRAITS = {
  Depth: ({ maxDepth }) => counted(maxDepth, 'level'),
  Deadline: deadlineOf,
  'An escape': (rules) => !isMatch(rules) && `${prizesAfter(rules)}${rises(rules) ? ', and the rise' : ''}`,
  'The rise': (rules) => rises(rules) && riseOf(rules),
  'A catch': (rules) => !isMatch(rules) && capitalised(costOfCatch(rules)),
  'Exit delay': ({ exitDelayMs = 0 }) =>
    exitDelayMs > 0 && `A block within ${seconds(exitDelayMs)} of an ending that pays overturns it`,
  'A match win': (rules) => isMatch(rules) && matchPrizeOf(rules),
  'Solo ceiling': (rules, ceiling) => !isMatch(rules) && meanMultiplier(ceiling),
  'Match ceiling': (rules, ceiling) => isMatch(rules) && meanMultiplier(ceiling),
  Monsters: ({ monsterSpeedMilli }) => `${percent(monsterSpeedMilli / 1000)} of your speed`,
  'Solo pace': (rules) =>
    !isMatch(rules) && (rules.moveCooldownMs > 0 ? `A move every ${rules.moveCooldownMs} ms at most` : 'Any'),
  'Match pace': (rules) =>
    isMatch(rules) && `A tick every ${rules.tickMs} ms, for up to ${counted(rules.tickLimit ?? 0, 'tick')}`,
};

/** @param {RulesInForce} set */
function modeOf({ rules }) {
  return modeNamed(rules.mode).longTitle;
}

/**
 * By dungeon, with solo play before the matches.
 * @param {RulesInForce} a
 * @param {RulesInForce} b
 */
function byKind({ rules: a }, { rules: b }) {
  return a.generator.localeCompare(b.generator) || (a.mode ?? '').localeCompare(b.mode ?? '');
}

/**
 * Such as “2 levels (Survival: 1 level)”. Nothing if it depends on more than the mode.
 * @param {Trait} trait
 * @param {RulesInForce[]} sets
 */
function describe(trait, sets) {
  const wordsFor = (/** @type {RulesInForce} */ { rules, ceiling }) => trait(rules, ceiling);
  const having = sets.filter(wordsFor);
  const byMode = new Map(having.map((set) => [modeOf(set), wordsFor(set)]));
  if (having.some((set) => byMode.get(modeOf(set)) !== wordsFor(set))) return undefined;
  const values = [...byMode.values()];
  const countOf = (/** @type {unknown} */ words) => values.filter((each) => each === words).length;
  const [usual] = [...values].sort((a, b) => countOf(b) - countOf(a));
  const exceptions = [...byMode].filter(([, value]) => value !== usual).map((pair) => pair.join(': '));
  return exceptions.length > 0 ? `${usual} (${exceptions.join('; ')})` : usual;
}

/**
 * Those that can be told once for all of the sets.
 * @param {RulesInForce[]} sets
 * @returns {[string, string][]}
 */
function traitsOf(sets) {
  return Object.entries(TRAITS).flatMap(([name, trait]) => {
    const words = describe(trait, sets);
    return words ? [[name, words]] : [];
  });
}

/** @param {unknown} value */
function textOf(value) {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '–');
}

/**
 * The keys of the sets' rules, by whether all of them have the same value.
 * @param {RulesInForce[]} sets
 * @param {string[]} [told] Those to leave out.
 */
function keysOf(sets, told = []) {
  const keys = [...new Set(sets.flatMap(({ rules }) => Object.keys(rules)))].filter(
    (key) => !told.includes(key),
  );
  /** @type {(key: string) => boolean} */
  const isShared = (key) => new Set(sets.map(({ rules }) => textOf(rules[key]))).size === 1;
  return { shared: keys.filter(isShared), differing: keys.filter((key) => !isShared(key)) };
}

/**
 * @param {Rules} rules
 * @param {string[]} keys
 */
function settingsOf(rules, keys) {
  const rows = keys.map((key) =>
    make(
      'div',
      { className: typeof rules[key] === 'object' ? 'long' : '' },
      make('dt', {}, code(key)),
      make('dd', {}, code(textOf(rules[key]))),
    ),
  );
  return make('dl', { className: 'settings' }, ...rows);
}

/**
 * @param {RulesInForce[]} sets Of one dungeon.
 * @param {string[]} keys
 */
function modesOf(sets, keys) {
  /** @type {import('../boards/cells.js').Column<string>[]} */
  const columns = sets.map((set) => ({
    title: modeOf(set),
    className: 'number',
    contentOf: (key) => (key ? code(textOf(set.rules[key])) : shortId(set.id)),
  }));
  const table = tableOf(
    'What differs by mode',
    [{ title: 'By mode', className: '', contentOf: (key) => (key ? code(key) : 'Rule set') }, ...columns],
    ['', ...keys],
  );
  return make('div', { className: 'sideways', tabIndex: 0 }, table);
}

/**
 * @param {string} generator
 * @param {RulesInForce[]} sets
 * @param {{traits: string[], keys: string[]}} told What all dungeons share.
 */
function dungeonOf(generator, sets, told) {
  const modes = sets.map(modeOf).join(', ');
  const traits = traitsOf(sets)
    .filter(([name]) => !told.traits.includes(name))
    .map((pair) => pair.join(': '));
  const { shared, differing } = keysOf(sets, [...told.keys, 'generator', 'mode']);
  return make(
    'details',
    {},
    make(
      'summary',
      {},
      make('b', {}, generatorNamed(generator).title),
      ' ',
      make('span', { className: 'aside' }, [modes, ...traits].join(' · ')),
    ),
    settingsOf(sets[0].rules, shared),
    modesOf(sets, differing),
  );
}

/** @param {RulesInForce[]} inForce */
export function showRules(inForce) {
  const sets = [...inForce].sort(byKind);
  const common = traitsOf(sets);
  const told = { traits: common.map(([name]) => name), keys: keysOf(sets).shared };
  setFacts(byId('common-rules'), common);
  byId('common-settings').replaceChildren(settingsOf(sets[0]?.rules, told.keys));
  const generators = [...new Set(sets.map(({ rules }) => rules.generator))];
  byId('dungeons').replaceChildren(
    ...generators.map((generator) =>
      dungeonOf(
        generator,
        sets.filter(({ rules }) => rules.generator === generator),
        told,
      ),
    ),
  );
}
