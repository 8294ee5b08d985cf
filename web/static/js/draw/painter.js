// The layers of a picture of a level, from the ground up.

import { TILE } from '../library.js';
import { spritePicture, terrainPicture } from './atlas.js';
import { FURNITURE } from './furniture.js';
import { SIDE, VARIANTS, scatter } from './masonry.js';
import { paintRelief } from './relief.js';
import { eachTile } from './scene.js';
import { paintTag } from './seats.js';

/** @import {Actor, Point, Scene, Viewport} from './scene.js' */

/** In tiles, for the seats that share one. */
const CROWD_WIDTH = 0.9;
const SMALLEST_TAG = 12;

/**
 * @param {Scene} scene
 * @param {string} tile
 */
export function fixtureOn(scene, tile) {
  if (tile === TILE.exit) return scene.isLastLevel ? 'gate' : 'stairs';
  if (tile === TILE.safeExit) return 'refuge';
  if (tile === TILE.closedExit) return 'portcullis';
  if (tile === TILE.entrance) return 'entrance';
  return tile === TILE.treasure ? 'treasure' : undefined;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
export function paintGround(pen, scene, viewport) {
  paintTerrain(pen, scene, viewport);
  paintRelief(pen, scene, viewport);
  const { left, top, size, tiles } = viewport;
  eachTile(tiles, (x, y) => {
    if (scene.tileAt(x, y) !== TILE.furniture) return;
    const piece = scene.pieceAt?.(x, y) ?? '';
    pen.drawImage(
      spritePicture(Object.hasOwn(FURNITURE, piece) ? piece : 'crate', size),
      left + x * size,
      top + y * size,
    );
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
function paintTerrain(pen, scene, { left, top, size, tiles }) {
  eachTile(tiles, (x, y) => {
    const tile = scene.tileAt(x, y);
    if (tile === TILE.unseen) return;
    const isWall = tile === TILE.rock;
    /** @type {(side: number, other: string) => number} */
    const contrast = (side, other) =>
      (isWall ? other !== TILE.rock && other !== TILE.unseen : other === TILE.rock) ? side : 0;
    const sides =
      contrast(SIDE.north, scene.tileAt(x, y - 1)) |
      contrast(SIDE.south, scene.tileAt(x, y + 1)) |
      contrast(SIDE.west, scene.tileAt(x - 1, y)) |
      contrast(SIDE.east, scene.tileAt(x + 1, y));
    const look = { theme: scene.theme, paint: scene.paint, variant: scatter(x, y) % VARIANTS, sides };
    pen.drawImage(terrainPicture(isWall ? 'wall' : 'floor', look, size), left + x * size, top + y * size);
    if (tile === TILE.bush)
      pen.drawImage(terrainPicture('bush', { ...look, sides: 0 }, size), left + x * size, top + y * size);
  });
}

/**
 * Drawn over the light, so that the places that matter stand out in the dark.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
export function paintFixtures(pen, scene, { left, top, size, tiles }) {
  /** @type {(x: number, y: number, sprite?: string) => void} */
  const paint = (x, y, sprite) => {
    if (!sprite) return;
    pen.globalAlpha = scene.isLit(x, y) ? 1 : 0.65;
    pen.drawImage(spritePicture(sprite, size), left + x * size, top + y * size);
  };
  eachTile(tiles, (x, y) => paint(x, y, fixtureOn(scene, scene.tileAt(x, y))));
  for (const { x, y, sprite } of scene.items) paint(x, y, sprite);
  pen.globalAlpha = 1;
}

/**
 * A lane for each beat, and a cross where its mob will stand after the next move.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Viewport} viewport
 */
export function paintBeats(pen, { beats }, { left, top, size }) {
  pen.save();
  pen.translate(left, top);
  pen.scale(size, size);
  pen.lineCap = 'round';
  /** @type {(colour: string, width: number, ...lines: [number, number, number, number][]) => void} */
  const stroke = (colour, width, ...lines) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.beginPath();
    for (const [x, y, toX, toY] of lines) {
      pen.moveTo(x + 0.5, y + 0.5);
      pen.lineTo(toX + 0.5, toY + 0.5);
    }
    pen.stroke();
  };
  for (const { tiles, next } of beats) {
    const [first, last] = [tiles[0], tiles[tiles.length - 1]];
    stroke('#d9a8f766', 0.68, [first.x, first.y, last.x, last.y]);
    stroke('#3a156680', 0.56, [first.x, first.y, last.x, last.y]);
    if (!next) continue;
    const { x, y } = next;
    stroke('#ffe3e0', 0.12, [x - 0.2, y - 0.2, x + 0.2, y + 0.2], [x - 0.2, y + 0.2, x + 0.2, y - 0.2]);
  }
  pen.restore();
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
 * @param {string} [theme]
 */
export function paintActor(pen, actor, { left, top, size }, theme) {
  const aside = actor.tag ? (actor.tag.slot * CROWD_WIDTH) / actor.tag.crowd : 0;
  pen.save();
  pen.translate(Math.round(left + (actor.x + aside) * size) + size / 2, Math.round(top + actor.y * size));
  pen.fillStyle = '#00000059';
  pen.beginPath();
  pen.ellipse(0, size * 0.88, size * 0.36, size * 0.12, 0, 0, 2 * Math.PI);
  pen.fill();
  if (actor.facesLeft) pen.scale(-1, 1);
  const y = -Math.round(size * (0.08 + (actor.lift ?? 0)));
  pen.drawImage(spritePicture(actor.sprite, size), -size / 2, y);
  if (actor.isHidden)
    pen.drawImage(
      terrainPicture('bush', { theme, variant: 0, sides: 0 }, size),
      -size / 2,
      size * 0.4,
      size,
      size * 0.6,
    );
  if (actor.carries) {
    const small = Math.ceil(size * 0.6);
    pen.drawImage(spritePicture(actor.carries, small), -small * 0.66, y - small * 0.6);
  }
  pen.restore();
}

/**
 * Over all the actors, so that none hides a number.
 * @param {CanvasRenderingContext2D} pen
 * @param {Omit<Actor, 'id' | 'sprite'>[]} actors
 * @param {Viewport} viewport
 */
export function paintTags(pen, actors, { left, top, size }) {
  const tagSize = Math.max(size * 0.36, SMALLEST_TAG * devicePixelRatio);
  for (const { x, y, tag, carries } of actors) {
    const above = top + (y - (carries ? 0.4 : 0.05)) * size - tagSize / 2;
    if (tag) paintTag(pen, tag, { x: left + (x + 0.5) * size, y: above }, tagSize);
  }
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
