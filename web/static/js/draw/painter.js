// The layers of a picture of a level, from the ground up.

import { TILE, isOpen } from '../protocol.js';
import { groundPicture, spritePicture } from './atlas.js';
import { SIDE, VARIANTS, scatter } from './masonry.js';
import { eachTile } from './scene.js';

/** @import {Actor, Point, Scene, Viewport} from './scene.js' */

/**
 * @param {Scene} scene
 * @param {string} tile
 */
export function fixtureOn(scene, tile) {
  if (tile === TILE.exit) return scene.isLastLevel ? 'gate' : 'stairs';
  if (tile === TILE.entrance) return 'entrance';
  return tile === TILE.treasure ? 'treasure' : undefined;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
export function paintGround(pen, scene, { left, top, size, tiles }) {
  eachTile(tiles, (x, y) => {
    const tile = scene.tileAt(x, y);
    if (tile === TILE.unseen) return;
    const isWall = tile === TILE.rock;
    /** @type {(side: number, other: string) => number} */
    const contrast = (side, other) => ((isWall ? isOpen(other) : other === TILE.rock) ? side : 0);
    const sides =
      contrast(SIDE.north, scene.tileAt(x, y - 1)) |
      contrast(SIDE.south, scene.tileAt(x, y + 1)) |
      contrast(SIDE.west, scene.tileAt(x - 1, y)) |
      contrast(SIDE.east, scene.tileAt(x + 1, y));
    pen.drawImage(
      groundPicture(isWall, scatter(x, y) % VARIANTS, sides, size),
      left + x * size,
      top + y * size,
    );
  });
}

/**
 * Drawn over the light, so that the places that matter stand out in the dark.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
export function paintFixtures(pen, scene, { left, top, size, tiles }) {
  eachTile(tiles, (x, y) => {
    const sprite = fixtureOn(scene, scene.tileAt(x, y));
    if (!sprite) return;
    pen.globalAlpha = scene.isLit(x, y) ? 1 : 0.65;
    pen.drawImage(spritePicture(sprite, size), left + x * size, top + y * size);
  });
  pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} trail
 * @param {Viewport} viewport
 * @param {{colour: string, dotted?: boolean}} style
 */
export function paintTrail(pen, trail, { left, top, size }, { colour, dotted }) {
  pen.save();
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1.5, size / (dotted ? 5 : 7));
  pen.lineJoin = pen.lineCap = 'round';
  if (dotted) pen.setLineDash([0, size / 2]);
  pen.beginPath();
  for (const { x, y } of trail) pen.lineTo(left + (x + 0.5) * size, top + (y + 0.5) * size);
  pen.stroke();
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Actor & {facesLeft?: boolean, lift?: number}} actor It may stand between tiles.
 * @param {Viewport} viewport
 */
export function paintActor(pen, actor, { left, top, size }) {
  pen.save();
  pen.translate(Math.round(left + actor.x * size) + size / 2, Math.round(top + actor.y * size));
  pen.fillStyle = '#00000059';
  pen.beginPath();
  pen.ellipse(0, size * 0.88, size * 0.36, size * 0.12, 0, 0, 2 * Math.PI);
  pen.fill();
  if (actor.facesLeft) pen.scale(-1, 1);
  const y = -Math.round(size * (0.08 + (actor.lift ?? 0)));
  pen.drawImage(spritePicture(actor.sprite, size), -size / 2, y);
  if (actor.carries) {
    const small = Math.ceil(size * 0.6);
    pen.drawImage(spritePicture(actor.carries, small), -small * 0.66, y - small * 0.6);
  }
  pen.restore();
}

/**
 * Points from the canvas's edge at an actor beyond it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Actor} actor
 * @param {Viewport} viewport
 */
export function paintPointer(pen, actor, { left, top, size }) {
  const { width, height } = pen.canvas;
  const x = left + (actor.x + 0.5) * size;
  const y = top + (actor.y + 0.5) * size;
  if (x > 0 && x < width && y > 0 && y < height) return;
  pen.save();
  pen.translate(Math.min(Math.max(x, size), width - size), Math.min(Math.max(y, size), height - size));
  const small = Math.round(size * 0.66);
  pen.drawImage(spritePicture(actor.sprite, small), -small / 2, -small / 2);
  pen.rotate(Math.atan2(y - height / 2, x - width / 2));
  pen.fillStyle = '#fff';
  pen.beginPath();
  pen.moveTo(size * 0.85, 0);
  pen.lineTo(size * 0.5, -size * 0.22);
  pen.lineTo(size * 0.5, size * 0.22);
  pen.fill();
  pen.restore();
}
