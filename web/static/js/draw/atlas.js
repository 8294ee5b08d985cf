// Each picture is painted once for each size, and then only copied.

import { newCanvas, penOf } from './canvas.js';
import { FURNITURE } from './furniture.js';
import { paintBush, paintFloor, paintWall } from './masonry.js';
import { paintReliefIcon } from './relief.js';
import { SEAT_COLOURS } from './seats.js';
import { PALETTE, RARITY_COLOURS, SPRITES } from './sprites.js';
import { themeOf } from './themes.js';

export const ART_SIZE = 16;
const ART = { ...SPRITES, ...FURNITURE };
const MOST_PICTURES = 4000;

/** @type {Map<string, HTMLCanvasElement>} */
const pictures = new Map();

/**
 * @param {HTMLCanvasElement} source
 * @param {number} size
 * @param {boolean} smoothly
 */
function scaled(source, size, smoothly) {
  const canvas = newCanvas(size, size);
  const pen = penOf(canvas);
  pen.imageSmoothingEnabled = smoothly;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(source, 0, 0, size, size);
  return canvas;
}

/**
 * @param {string} name
 * @param {number} size
 * @param {(pen: CanvasRenderingContext2D) => void} paint
 */
function picture(name, size, paint) {
  const key = `${name} ${size}`;
  let found = pictures.get(key);
  if (!found) {
    const art = newCanvas(ART_SIZE, ART_SIZE);
    paint(penOf(art));
    // Up by a whole factor and then smoothly down, so that at any size the art's pixels are even.
    found = scaled(scaled(art, Math.ceil(size / ART_SIZE) * ART_SIZE, false), size, size % ART_SIZE !== 0);
    if (pictures.size >= MOST_PICTURES) pictures.clear();
    pictures.set(key, found);
  }
  return found;
}

/**
 * Loot is named with its rarity, as `chest rare`, and a hero with its seat, as `hero seat2`.
 * An unknown name gets the hunter, so that a monster of a newer server still shows.
 * @param {string} name
 * @param {number} size
 */
export function spritePicture(name, size) {
  return picture(name, size, (pen) => {
    const [kind, tint] = name.split(' ');
    const palette = { ...PALETTE, ...RARITY_COLOURS[tint], ...SEAT_COLOURS[tint] };
    const rows = (Object.hasOwn(ART, kind) ? ART[kind] : SPRITES.hunter).trim().split(/\s+/);
    rows.forEach((row, y) => {
      [...row].forEach((letter, x) => {
        pen.fillStyle = palette[letter] ?? 'transparent';
        pen.fillRect(x, y, 1, 1);
      });
    });
  });
}

const TERRAIN = { floor: paintFloor, wall: paintWall, bush: paintBush };

/**
 * @param {keyof TERRAIN} kind
 * @param {import('./themes.js').Decor & {variant: number, sides: number}} look
 * @param {number} size
 */
export function terrainPicture(kind, { theme, paint, variant, sides }, size) {
  return picture(`${kind} ${theme} ${paint?.wall} ${paint?.floor} ${variant} ${sides}`, size, (pen) =>
    TERRAIN[kind](pen, themeOf({ theme, paint }), variant, sides),
  );
}

/**
 * Paints every `<canvas data-sprite>`.
 * @param {ParentNode} [within]
 */
export function paintIcons(within = document) {
  for (const canvas of within.querySelectorAll('canvas')) {
    if (!canvas.dataset.sprite) continue;
    canvas.width = canvas.height = ART_SIZE;
    const { sprite } = canvas.dataset;
    const isRelief = sprite === 'stair' || sprite === 'ledge';
    const art =
      isRelief || sprite === 'bush'
        ? terrainPicture(isRelief ? 'floor' : sprite, { variant: 0, sides: 0 }, ART_SIZE)
        : spritePicture(sprite, ART_SIZE);
    penOf(canvas).drawImage(art, 0, 0);
    if (isRelief) paintReliefIcon(penOf(canvas), sprite);
  }
}
