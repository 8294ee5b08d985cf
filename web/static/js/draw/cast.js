// From the server's words to a scene's.

import { isChaser } from '../library.js';
import { tagOf } from './seats.js';

/** @import {Loot, Monster, Rival, View} from '../library.js' */
/** @import {Actor, Scene} from './scene.js' */

export const HERO = 'hero';

/** @typedef {{seat: number, rivals: Rival[], treasureSeat?: number}} Company The seats of a match, as one sees them. */

/**
 * The hero comes last, and so stands in front.
 * @param {Actor} hero
 * @param {Company} company
 * @returns {Actor[]}
 */
function seatsOf(hero, { seat: heroSeat, rivals, treasureSeat }) {
  const seated = [
    ...rivals.map((rival) => ({
      ...rival,
      id: `seat ${rival.seat}`,
      carries: rival.seat === treasureSeat ? 'treasure' : undefined,
    })),
    { ...hero, seat: heroSeat },
  ];
  return seated.map((actor) => ({
    ...actor,
    sprite: `hero seat${actor.seat}`,
    tag: tagOf(actor, seated, actor.seat === heroSeat),
  }));
}

/**
 * @param {View['player']} player
 * @param {Monster[]} monsters
 * @param {Company} [company]
 * @returns {Actor[]}
 */
export function castOf({ x, y, hasTreasure, hidden }, monsters, company) {
  const hero = {
    id: HERO,
    sprite: 'hero',
    x,
    y,
    carries: hasTreasure ? 'treasure' : undefined,
    isHidden: hidden,
  };
  return [
    ...(company ? seatsOf(hero, company) : [hero]),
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
