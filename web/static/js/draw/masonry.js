// Floors and walls, 16 by 16, painted from a few colours.

/**
 * @typedef {object} Stone
 * @property {string[]} slabs
 * @property {string} joint
 * @property {string} growth
 * @property {string[]} bricks
 * @property {string} mortar
 * @property {string} cap
 * @property {string} rim
 */

/** @type {Stone} */
export const DUNGEON_STONE = {
  slabs: ['#8a8178', '#847b73', '#908679', '#7f776f'],
  joint: '#655d59',
  growth: '#6f8455',
  bricks: ['#77606a', '#6c5762', '#826a70'],
  mortar: '#352b38',
  cap: '#332c3d',
  rim: '#a3919a',
};

export const VARIANTS = 8;

/** Which neighbours of a tile are of the other kind, open beside rock or rock beside open. */
export const SIDE = Object.freeze({ north: 1, south: 2, west: 4, east: 8 });

/**
 * A steady scatter, so that a tile keeps its look.
 * @param {number} x
 * @param {number} y
 */
export function scatter(x, y) {
  const mixed = Math.imul(x + 71, 0x9e3779b1) ^ Math.imul(y + 13, 0x85ebca77);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 12;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {[number, number, number, number][]} boxes
 */
function fill(pen, colour, ...boxes) {
  pen.fillStyle = colour;
  for (const box of boxes) pen.fillRect(...box);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Stone} stone
 * @param {number} variant
 * @param {number} walls
 */
export function paintFloor(pen, stone, variant, walls) {
  fill(pen, stone.joint, [0, 0, 16, 16]);
  fill(pen, stone.slabs[variant % stone.slabs.length], [0, 0, 15, 15]);
  fill(pen, '#ffffff14', [0, 0, 15, 1], [0, 1, 1, 14]);
  for (let speck = 0; speck < 7; speck++) {
    const spot = scatter(variant, speck);
    fill(pen, speck % 2 ? '#ffffff12' : '#00000016', [1 + (spot % 12), 1 + ((spot >> 5) % 13), 2, 1]);
  }
  if (variant === 1) fill(pen, stone.joint, [9, 0, 1, 3], [10, 3, 1, 2], [11, 5, 2, 1]);
  if (variant === 2) fill(pen, stone.joint, [0, 7, 15, 1], [7, 8, 1, 7]);
  if (variant === 3) fill(pen, stone.growth, [0, 13, 2, 2], [2, 14, 3, 2], [0, 11, 1, 2]);
  if (walls & SIDE.north) fill(pen, '#0a061430', [0, 0, 16, 4], [0, 0, 16, 2]);
  if (walls & SIDE.west) fill(pen, '#0a061428', [0, 0, 2, 16]);
  if (walls & SIDE.east) fill(pen, '#0a061428', [15, 0, 1, 16]);
}

/**
 * Seen from above and a little from the south, so a wall with floor below it shows its bricks.
 * @param {CanvasRenderingContext2D} pen
 * @param {Stone} stone
 * @param {number} variant
 * @param {number} openings
 */
export function paintWall(pen, stone, variant, openings) {
  const capHeight = openings & SIDE.south ? 4 : 16;
  fill(pen, stone.cap, [0, 0, 16, 16]);
  for (let speck = 0; speck < 5; speck++) {
    const spot = scatter(speck, variant);
    fill(pen, '#ffffff0d', [spot % 14, (spot >> 5) % 15, 3, 2]);
  }
  if (openings & SIDE.south) {
    fill(pen, stone.mortar, [0, 4, 16, 12]);
    for (let brick = 0; brick < 9; brick++) {
      const course = Math.floor(brick / 3);
      const x = (brick % 3) * 8 - (course % 2) * 4;
      fill(pen, stone.bricks[scatter(brick, variant) % stone.bricks.length], [x, 4 + course * 4, 7, 3]);
      fill(pen, '#ffffff1c', [x, 4 + course * 4, 7, 1]);
    }
    if (variant === 5) fill(pen, stone.growth, [3, 4, 4, 1], [4, 5, 2, 2], [5, 7, 1, 3]);
    fill(pen, stone.rim, [0, 2, 16, 2]);
  }
  if (openings & SIDE.north) fill(pen, stone.rim, [0, 0, 16, 2]);
  if (openings & SIDE.west) fill(pen, stone.rim, [0, 0, 2, capHeight]);
  if (openings & SIDE.east) fill(pen, stone.rim, [14, 0, 2, capHeight]);
}
