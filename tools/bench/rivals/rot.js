// Usage: node rot.js WIDTH HEIGHT
// Prints the mean time in which rot-js digs a level of that size, in microseconds.

import { Map, RNG } from 'rot-js';

const LEVELS = 5000;
const [width, height] = process.argv.slice(2).map(Number);
const tiles = new Uint8Array(width * height);

/** @returns {number} */
function microsPerLevel() {
  const began = performance.now();
  for (let seed = 1; seed <= LEVELS; seed++) {
    RNG.setSeed(seed);
    new Map.Digger(width, height).create((x, y, wall) => (tiles[y * width + x] = wall));
  }
  return ((performance.now() - began) * 1000) / LEVELS;
}

microsPerLevel(); // Warms the compiler up.
console.log(microsPerLevel());
