// Floors and walls, 16 by 16, painted from a few colours.

/** @import {Theme} from './themes.js' */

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

/** @typedef {(pen: CanvasRenderingContext2D, theme: Theme, variant: number) => void} Surface */

/** @type {Record<Theme['floor'], Surface>} */
const FLOORS = {
  slabs(pen, theme, variant) {
    fill(pen, theme.joint, [0, 15, 16, 1], [15, 0, 1, 16]);
    fill(pen, '#ffffff14', [0, 0, 15, 1], [0, 1, 1, 14]);
    if (variant === 1) fill(pen, theme.joint, [9, 0, 1, 3], [10, 3, 1, 2], [11, 5, 2, 1]);
    if (variant === 2) fill(pen, theme.joint, [0, 7, 15, 1], [7, 8, 1, 7]);
    if (variant === 3) fill(pen, theme.growth, [0, 13, 2, 2], [2, 14, 3, 2], [0, 11, 1, 2]);
  },
  planks(pen, theme, variant) {
    for (let row = 0; row < 4; row++) {
      fill(pen, theme.joint, [0, row * 4 + 3, 16, 1], [scatter(row, variant) % 16, row * 4, 1, 3]);
      if ((row + variant) % 3 === 0) fill(pen, '#ffffff0f', [0, row * 4, 16, 3]);
    }
  },
  tiles(pen, theme, variant) {
    fill(pen, '#00000014', [0, 0, 8, 8], [8, 8, 8, 8]);
    fill(pen, theme.joint, [0, 15, 16, 1], [15, 0, 1, 16]);
    if (variant === 1) fill(pen, theme.joint, [2, 5, 3, 1], [5, 6, 1, 2]);
    if (variant === 3) fill(pen, theme.growth, [7, 6, 1, 3], [6, 7, 3, 1]);
  },
  earth(pen, theme, variant) {
    // A faint grid, since steps are counted in tiles.
    fill(pen, '#0000000f', [0, 15, 16, 1], [15, 0, 1, 15]);
    if (variant === 1) fill(pen, theme.joint, [3, 10, 3, 2], [7, 12, 2, 1]);
    if (variant === 2) fill(pen, theme.joint, [9, 3, 2, 1], [11, 4, 3, 1]);
    if (variant === 3) fill(pen, theme.growth, [4, 4, 1, 2], [6, 3, 1, 3], [11, 11, 1, 1]);
  },
};

/** @type {Record<Theme['wall'], Surface>} The lower 12 rows of a wall that faces the viewer. */
const FACES = {
  bricks(pen, theme, variant) {
    for (let brick = 0; brick < 9; brick++) {
      const course = Math.floor(brick / 3);
      const x = (brick % 3) * 8 - (course % 2) * 4;
      fill(pen, theme.face[scatter(brick, variant) % theme.face.length], [x, 4 + course * 4, 7, 3]);
      fill(pen, '#ffffff1c', [x, 4 + course * 4, 7, 1]);
    }
  },
  crags(pen, theme, variant) {
    for (let x = 0, crag = 0; x < 16; crag++) {
      const spot = scatter(crag, variant);
      const [width, cleft] = [3 + (spot % 3), 3 + ((spot >> 4) % 6)];
      fill(
        pen,
        theme.face[(spot >> 8) % theme.face.length],
        [x, 4, width, cleft],
        [x, 5 + cleft, width, 10 - cleft],
      );
      fill(pen, '#ffffff22', [x, 4, 1, cleft], [x, 5 + cleft, width, 1]);
      x += width + 1;
    }
  },
  panels(pen, theme, variant) {
    fill(pen, theme.face[0], [0, 4, 16, 7]);
    fill(pen, '#ffffff18', [1, 4, 1, 7], [5, 4, 1, 7], [9, 4, 1, 7], [13, 4, 1, 7]);
    fill(pen, '#6b4a30', [0, 11, 16, 1], [1, 13, 6, 2], [9, 13, 6, 2]);
    if (variant !== 2) return;
    fill(pen, theme.growth, [5, 5, 6, 5]);
    fill(pen, theme.mortar, [6, 6, 4, 3]);
  },
  plates(pen, theme, variant) {
    fill(pen, theme.face[variant % theme.face.length], [0, 4, 15, 11]);
    fill(pen, '#ffffff40', [1, 5, 1, 1], [13, 5, 1, 1], [1, 13, 1, 1], [13, 13, 1, 1]);
    fill(pen, theme.mortar, [0, 10, 16, 1]);
    fill(pen, theme.rim, [0, 8, 16, 2]);
  },
  leaves(pen, theme, variant) {
    for (let leaf = 0; leaf < 30; leaf++) {
      const spot = scatter(leaf, variant);
      fill(pen, theme.face[leaf % theme.face.length], [(spot % 17) - 1, 4 + ((spot >> 6) % 10), 3, 2]);
    }
  },
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Theme} theme
 * @param {number} variant
 * @param {number} walls
 */
export function paintFloor(pen, theme, variant, walls) {
  fill(pen, theme.ground[variant % theme.ground.length], [0, 0, 16, 16]);
  for (let speck = 0; speck < 7; speck++) {
    const spot = scatter(variant, speck);
    fill(pen, speck % 2 ? '#ffffff12' : '#00000016', [1 + (spot % 12), 1 + ((spot >> 5) % 13), 2, 1]);
  }
  FLOORS[theme.floor](pen, theme, variant);
  if (walls & SIDE.north) fill(pen, '#0a061430', [0, 0, 16, 4], [0, 0, 16, 2]);
  if (walls & SIDE.west) fill(pen, '#0a061428', [0, 0, 2, 16]);
  if (walls & SIDE.east) fill(pen, '#0a061428', [15, 0, 1, 16]);
}

/**
 * Seen from above and a little from the south, so a wall with floor below it shows its face.
 * @param {CanvasRenderingContext2D} pen
 * @param {Theme} theme
 * @param {number} variant
 * @param {number} openings
 */
export function paintWall(pen, theme, variant, openings) {
  const capHeight = openings & SIDE.south ? 4 : 16;
  fill(pen, theme.cap, [0, 0, 16, 16]);
  for (let speck = 0; speck < (theme.wall === 'leaves' ? 24 : 5); speck++) {
    const spot = scatter(speck, variant);
    fill(pen, speck < 14 ? '#ffffff10' : '#00000026', [spot % 14, (spot >> 5) % 15, 3, 2]);
  }
  if (openings & SIDE.south) {
    fill(pen, theme.mortar, [0, 4, 16, 12]);
    FACES[theme.wall](pen, theme, variant);
    if (variant === 5) fill(pen, theme.growth, [3, 4, 4, 1], [4, 5, 2, 2], [5, 7, 1, 3]);
    fill(pen, theme.rim, [0, 2, 16, 2]);
  }
  if (openings & SIDE.north) fill(pen, theme.rim, [0, 0, 16, 2]);
  if (openings & SIDE.west) fill(pen, theme.rim, [0, 0, 2, capHeight]);
  if (openings & SIDE.east) fill(pen, theme.rim, [14, 0, 2, capHeight]);
}

/**
 * Tall blades, on no ground, so that they can also go in front of someone who hides.
 * @param {CanvasRenderingContext2D} pen
 * @param {Theme} theme
 * @param {number} variant
 */
export function paintBush(pen, { foliage }, variant) {
  foliage.forEach((colour, layer) => {
    for (let x = layer % 2; x < 16; x += layer === 0 ? 1 : 2) {
      const top = 3 + layer + (scatter(x + layer * 16, variant) % 6) + (x < 2 || x > 13 ? 2 : 0);
      fill(pen, colour, [x, top, 1, layer === 2 ? 3 : 16 - layer - top]);
    }
  });
}
