import { isOpen } from '../library.js';
import { spritePicture } from './atlas.js';
import { keepSharp, penOf } from './canvas.js';
import { fixtureOn } from './painter.js';
import { eachTile, tileUnder, viewportFitting } from './scene.js';
import { paintTag } from './seats.js';

/** @import {Point, Scene, Tag, Viewport} from './scene.js' */

/** All that is known of a level, small. */
export class Minimap {
  #canvas;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Viewport | undefined} */
  #viewport;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    keepSharp(canvas, () => this.#scene && this.show(this.#scene));
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#viewport = viewportFitting(this.#canvas, scene.bounds, 6 * devicePixelRatio);
    const { left, top, size, tiles } = this.#viewport;
    const pen = penOf(this.#canvas);
    pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);

    /** @type {(Point & {sprite: string, tag?: Tag})[]} */
    const marks = [];
    eachTile(tiles, (x, y) => {
      const tile = scene.tileAt(x, y);
      if (!isOpen(tile)) return;
      pen.fillStyle = scene.isLit(x, y) ? '#c9b48e' : '#5d6182';
      pen.fillRect(left + x * size, top + y * size, size, size);
      const sprite = fixtureOn(scene, tile);
      if (sprite) marks.push({ x, y, sprite });
    });
    const markSize = Math.round(13 * devicePixelRatio);
    marks.push(...scene.actors.filter(({ sprite }) => sprite !== 'mob'));
    for (const { x, y, sprite, tag } of marks) {
      const centre = { x: left + (x + 0.5) * size, y: top + (y + 0.5) * size };
      const corner = [centre.x, centre.y].map((at) => Math.round(at - markSize / 2));
      if (tag) paintTag(pen, tag, centre, markSize * 0.85);
      else pen.drawImage(spritePicture(sprite, markSize), corner[0], corner[1]);
    }
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  tileUnder(pointer) {
    return this.#viewport && tileUnder(this.#canvas, this.#viewport, pointer);
  }
}
