/** @import {Monster, View} from '../protocol.js' */

export const HERO = 'hero';

/**
 * The player and the monsters, as actors. Monsters have no ids, so they are told apart by their order.
 * @param {View['player']} player
 * @param {Monster[]} monsters
 * @returns {import('./scene.js').Actor[]}
 */
export function castOf(player, monsters) {
  return [
    {
      id: HERO,
      sprite: 'hero',
      x: player.x,
      y: player.y,
      carries: player.hasTreasure ? 'treasure' : undefined,
    },
    ...monsters.map(({ kind, x, y }, index) => ({
      id: `${kind} ${index}`,
      sprite: kind,
      x,
      y,
      isThreat: true,
    })),
  ];
}
