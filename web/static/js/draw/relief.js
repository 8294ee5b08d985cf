// Heights, seen from above: higher ground is lighter, lower ground is darker, and every drop has an edge.

import { TILE, canClimb, isOpen } from '../library.js';
import { eachTile } from './scene.js';

/** @import {Scene, Viewport} from './scene.js' */

/** @typedef {(colour: string, box: number[]) => void} Fill A box is in sixteenths of a tile. */

/**
 * Each side of a tile: the step across it, and how a box drawn against the north side lies against this one.
 * @type {{x: number, y: number, turn: (box: number[]) => number[]}[]}
 */
const SIDES = [
  { x: 0, y: -1, turn: (box) => box },
  { x: 0, y: 1, turn: ([x, y, w, h]) => [x, 16 - y - h, w, h] },
  { x: -1, y: 0, turn: ([x, y, w, h]) => [y, x, h, w] },
  { x: 1, y: 0, turn: ([x, y, w, h]) => [16 - y - h, x, h, w] },
];

/** @param {number} height */
function tintOf(height) {
  return height > 0
    ? `rgb(255 244 220 / ${Math.min(0.09 + height * 0.045, 0.34)})`
    : `rgb(10 28 84 / ${Math.min(-height * 0.22, 0.5)})`;
}

/**
 * Treads that lighten toward the top, under an arrowhead that points up them.
 * @param {Fill} fill With the top of the stair to the north.
 */
function paintStair(fill) {
  ['#ffffff48', '#ffffff18', '#00000020', '#00000050'].forEach((shade, tread) => {
    fill(shade, [0, tread * 4, 16, 3]);
    fill('#00000090', [0, tread * 4 + 3, 16, 1]);
  });
  for (const [colour, rim] of /** @type {const} */ ([
    ['#1a1420', 1],
    ['#fff8e6', 0],
  ])) {
    for (let row = 0; row < 4; row++) {
      for (const x of [7 - row, 8 + row]) fill(colour, [x - rim, 5 + row - rim, 1 + 2 * rim, 2 + 2 * rim]);
    }
  }
}

/**
 * White rails on posts, which no theme's wall looks like.
 * @param {Fill} fill With the drop to the north.
 */
function paintRailing(fill) {
  fill('#14101c', [0, 0, 16, 3]);
  fill('#eef4ff', [0, 1, 16, 1]);
  for (const x of [2, 10]) {
    fill('#14101c', [x, 0, 4, 5]);
    fill('#eef4ff', [x + 1, 0, 2, 4]);
  }
}

/**
 * The edge of a tile, where the ground beside it is at another height.
 * @param {Fill} fill With that ground to the north.
 * @param {number} rise
 * @param {boolean} isClimbable
 */
function paintEdge(fill, rise, isClimbable) {
  if (rise < 0 && isClimbable) {
    // Soft, since a hard line would look like the rim of a wall.
    for (const depth of [1, 2, 4]) fill('#ffffff30', [0, 0, 16, depth]);
  } else if (rise < 0) {
    paintRailing(fill);
  } else if (rise > 0) {
    fill('#0a061499', [0, 0, 16, isClimbable ? 2 : 4]);
    fill('#0a061450', [0, 0, 16, isClimbable ? 4 : 7]);
  }
}

/**
 * A stair or a ledge, for a legend, over one tile of 16 pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {'stair' | 'ledge'} kind
 */
export function paintReliefIcon(pen, kind) {
  /** @type {Fill} */
  const fill = (colour, [x, y, width, height]) => {
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
  };
  if (kind === 'stair') return paintStair(fill);
  fill(tintOf(-2), [0, 0, 16, 6]);
  fill(tintOf(2), [0, 6, 16, 10]);
  paintRailing((colour, [x, y, width, height]) => fill(colour, [x, y + 6, width, height]));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
export function paintRelief(pen, { tileAt, heightAt }, { left, top, size, tiles }) {
  if (!heightAt) return;
  /** @type {(x: number, y: number) => boolean} */
  const isGround = (x, y) => isOpen(tileAt(x, y)) || tileAt(x, y) === TILE.furniture;
  eachTile(tiles, (x, y) => {
    if (!isGround(x, y)) return;
    /** @type {Fill} */
    const fill = (colour, box) => {
      const [across, down, width, height] = box.map((sixteenths) => (sixteenths * size) / 16);
      pen.fillStyle = colour;
      pen.fillRect(left + x * size + across, top + y * size + down, width, height);
    };
    const height = heightAt(x, y);
    fill(tintOf(height), [0, 0, 16, 16]);
    /** @type {(side: number) => Fill} */
    const facing = (side) => (colour, box) => fill(colour, SIDES[side].turn(box));

    const isStair = tileAt(x, y) === TILE.stair;
    const rises = SIDES.map((side) =>
      isGround(x + side.x, y + side.y) ? heightAt(x + side.x, y + side.y) - height : 0,
    );
    const climbable = SIDES.map((side, at) =>
      canClimb(rises[at], isStair || tileAt(x + side.x, y + side.y) === TILE.stair),
    );
    if (isStair) {
      const [north, south, west, east] = rises.map((rise, at) => (climbable[at] ? rise : 0));
      const slopes = [north - south, south - north, west - east, east - west];
      paintStair(facing(slopes.indexOf(Math.max(...slopes))));
    }
    rises.forEach((rise, side) => {
      if (!isStair || !climbable[side]) paintEdge(facing(side), rise, climbable[side]);
    });
  });
}
