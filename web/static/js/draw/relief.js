// Heights, seen from above: higher ground is lighter, and every drop has an edge.

import { TILE, canClimb, isOpen } from '../protocol.js';
import { eachTile } from './scene.js';

/** @import {Scene, Viewport} from './scene.js' */

/** Each side of a tile: the step across it, and the strip along it that is `depth` sixteenths thick. */
const SIDES = [
  { x: 0, y: -1, strip: (/** @type {number} */ depth) => [0, 0, 16, depth] },
  { x: 0, y: 1, strip: (/** @type {number} */ depth) => [0, 16 - depth, 16, depth] },
  { x: -1, y: 0, strip: (/** @type {number} */ depth) => [0, 0, depth, 16] },
  { x: 1, y: 0, strip: (/** @type {number} */ depth) => [16 - depth, 0, depth, 16] },
];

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
    /** @type {(colour: string, box: number[]) => void} */
    const fill = (colour, box) => {
      const [across, down, width, height] = box.map((sixteenths) => (sixteenths * size) / 16);
      pen.fillStyle = colour;
      pen.fillRect(left + x * size + across, top + y * size + down, width, height);
    };
    const height = heightAt(x, y);
    const tint =
      height > 0 ? `255 244 220 / ${Math.min(0.06 + height * 0.035, 0.3)}` : `8 10 30 / ${-height * 0.15}`;
    fill(`rgb(${tint})`, [0, 0, 16, 16]);

    const isStair = tileAt(x, y) === TILE.stair;
    const rises = SIDES.map((side) =>
      isGround(x + side.x, y + side.y) ? heightAt(x + side.x, y + side.y) - height : 0,
    );
    const climbable = SIDES.map((side, at) =>
      canClimb(rises[at], isStair || tileAt(x + side.x, y + side.y) === TILE.stair),
    );
    if (isStair) {
      const [north, south, west, east] = rises.map((rise, at) => (climbable[at] ? rise : 0));
      const runsAcross = Math.abs(west - east) > Math.abs(north - south);
      for (let tread = 0; tread < 16; tread += 4) {
        fill('#ffffff45', runsAcross ? [tread, 0, 1, 16] : [0, tread, 16, 1]);
        fill('#00000070', runsAcross ? [tread + 3, 0, 1, 16] : [0, tread + 3, 16, 1]);
      }
    }
    SIDES.forEach(({ y: down, strip }, at) => {
      if (climbable[at]) {
        if (rises[at] !== 0 && !isStair)
          fill(rises[at] > 0 ? '#00000066' : '#ffffff40', strip(rises[at] > 0 ? 2 : 1));
      } else if (rises[at] > 0) {
        fill('#0a0614b3', strip(down < 0 ? Math.min(3 + rises[at], 8) : 3));
      } else {
        // A railing: this edge can't be crossed.
        fill('#2a1c10', strip(3));
        fill('#f0cf8a', strip(2));
      }
    });
  });
}
