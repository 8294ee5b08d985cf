// What the drawing code is told. It knows nothing else of a game.

/** @typedef {import('../library.js').Point} Point */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */

/**
 * Marks a seat of a match. Those on one tile stand in a row, where `slot` counts from its middle.
 * @typedef {{seat: number, isFollowed: boolean, slot: number, crowd: number}} Tag
 */

/**
 * Something that moves. It glides from the nearest actor with the same id in the scene before.
 * @typedef {Point & {id: string, sprite: string, isThreat?: boolean, carries?: string, isHidden?: boolean, tag?: Tag}} Actor
 */

/**
 * @typedef {object} Scene
 * @property {string} place Names the level. Nothing glides between places.
 * @property {Box} bounds
 * @property {(x: number, y: number) => string} tileAt As in a view.
 * @property {(x: number, y: number) => boolean} isLit The other known tiles are drawn dim.
 * @property {Point} torch The camera follows it too.
 * @property {Actor[]} actors
 * @property {boolean} isLastLevel
 * @property {string} [theme]
 * @property {{wall: string, floor: string}} [paint]
 * @property {number} [light] How far the torch reaches, in a dim room.
 * @property {(x: number, y: number) => number} [heightAt]
 * @property {(x: number, y: number) => string | undefined} [pieceAt] What a tile of furniture is.
 * @property {(Point & {sprite: string})[]} items What lies on the ground.
 * @property {{tiles: Point[], next?: Point}[]} beats
 * @property {Point[]} [trail]
 * @property {string} [trailColour] In place of the stage's own.
 */

/**
 * Where tile (0, 0) lies on a canvas and how large a tile is, both in device pixels, and the tiles that show.
 * @typedef {{left: number, top: number, size: number, tiles: Box}} Viewport
 */

/**
 * @param {Box} box
 * @param {(x: number, y: number) => void} visit
 */
export function eachTile(box, visit) {
  for (let y = box.y; y < box.y + box.h; y++) {
    for (let x = box.x; x < box.x + box.w; x++) visit(x, y);
  }
}

/**
 * @param {{width: number, height: number}} canvas
 * @param {Point} centre In tiles.
 * @param {number} size
 * @returns {Viewport}
 */
export function viewportAround({ width, height }, centre, size) {
  const left = Math.round(width / 2 - (centre.x + 0.5) * size);
  const top = Math.round(height / 2 - (centre.y + 0.5) * size);
  const tiles = {
    x: Math.floor(-left / size) - 1,
    y: Math.floor(-top / size) - 1,
    w: Math.ceil(width / size) + 3,
    h: Math.ceil(height / size) + 3,
  };
  return { left, top, size, tiles };
}

/**
 * @param {{width: number, height: number}} canvas
 * @param {Box} box
 * @param {number} [largestSize]
 */
export function viewportFitting(canvas, box, largestSize = Infinity) {
  const size = Math.max(1, Math.floor(Math.min(canvas.width / box.w, canvas.height / box.h, largestSize)));
  const centre = { x: box.x + (box.w - 1) / 2, y: box.y + (box.h - 1) / 2 };
  return { ...viewportAround(canvas, centre, size), tiles: box };
}

/**
 * The tile under a point of the page.
 * @param {HTMLCanvasElement} canvas
 * @param {Viewport} viewport
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {Point}
 */
export function tileUnder(canvas, { left, top, size }, { clientX, clientY }) {
  const frame = canvas.getBoundingClientRect();
  return {
    x: Math.floor((((clientX - frame.left) * canvas.width) / frame.width - left) / size),
    y: Math.floor((((clientY - frame.top) * canvas.height) / frame.height - top) / size),
  };
}
