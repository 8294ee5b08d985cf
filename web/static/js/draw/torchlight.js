import { TILE } from '../library.js';
import { newCanvas, penOf } from './canvas.js';
import { eachTile } from './scene.js';

/** @import {Point, Scene, Viewport} from './scene.js' */

const FLAME = [255, 232, 188];
const EMBER = [176, 128, 104];
const REACH = 9;
/** Samples along a tile's side. With one, the dark would bleed halfway into every wall. */
const GRAIN = 3;

/** Light as a small picture, which the canvas stretches smoothly over the ground. */
export class Torchlight {
  /** @type {Map<number, number>} From 0, remembered, to 1, lit. */
  #glow = new Map();
  #canvas = newCanvas(1, 1);
  #shade;

  /** @param {number[]} shade The colour of what is known but not in sight. */
  constructor(shade) {
    this.#shade = shade;
  }

  forget() {
    this.#glow.clear();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scene} scene
   * @param {Viewport} viewport
   * @param {{torch: Point, ease: number, flicker: number}} moment `ease` is the share of a change to make now.
   */
  paint(pen, scene, { left, top, size, tiles }, { torch, ease, flicker }) {
    const image = new ImageData(tiles.w * GRAIN, tiles.h * GRAIN);
    eachTile(tiles, (x, y) => {
      if (scene.tileAt(x, y) === TILE.unseen) return;
      const key = y * 4096 + x;
      const before = this.#glow.get(key) ?? 0;
      const glow = before + (Number(scene.isLit(x, y)) - before) * ease;
      this.#glow.set(key, glow);
      eachTile({ x: 0, y: 0, w: GRAIN, h: GRAIN }, (across, down) => {
        const away = Math.hypot(x + (across - 1) / GRAIN - torch.x, y + (down - 1) / GRAIN - torch.y);
        const heat = Math.max(0, 1 - away / (Math.min(REACH, scene.light ?? REACH) + flicker));
        const pixel = (((y - tiles.y) * GRAIN + down) * image.width + (x - tiles.x) * GRAIN + across) * 4;
        this.#shade.forEach((shade, channel) => {
          const lit = EMBER[channel] + (FLAME[channel] - EMBER[channel]) * heat;
          image.data[pixel + channel] = shade + (lit - shade) * glow;
        });
      });
    });
    for (let alpha = 3; alpha < image.data.length; alpha += 4) image.data[alpha] = 255;

    Object.assign(this.#canvas, { width: image.width, height: image.height });
    penOf(this.#canvas).putImageData(image, 0, 0);
    pen.save();
    pen.globalCompositeOperation = 'multiply';
    pen.drawImage(this.#canvas, left + tiles.x * size, top + tiles.y * size, tiles.w * size, tiles.h * size);
    pen.restore();
  }
}
