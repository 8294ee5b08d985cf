// From the server's words to a scene's.

import { isChaser } from '../protocol.js';

/** @import {Loot, Monster, View} from '../protocol.js' */
/** @import {Scene} from './scene.js' */

export const HERO = 'hero';

/**
 * @param {View['player']} player
 * @param {Monster[]} monsters
 * @returns {Scene['actors']}
 */
export function castOf({ x, y, hasTreasure, hidden }, monsters) {
  return [
    { id: HERO, sprite: 'hero', x, y, carries: hasTreasure ? 'treasure' : undefined, isHidden: hidden },
    ...monsters.map((monster) => ({
      ...monster,
      id: monster.kind,
      sprite: monster.kind,
      isThreat: isChaser(monster),
    })),
  ];
}

/**
 * @param {Monster[]} monsters
 * @returns {Scene['beats']}
 */
export function beatsOf(monsters) {
  return monsters.flatMap(({ beat, next }) =>
    beat ? [{ tiles: beat.map(([x, y]) => ({ x, y })), next: next && { x: next[0], y: next[1] } }] : [],
  );
}

/**
 * @param {Loot[]} loot
 * @returns {Scene['items']}
 */
export function itemsOf(loot) {
  return loot.map(({ kind, rarity, x, y }) => ({ x, y, sprite: `${kind} ${rarity}` }));
}
