// How the seats of a match are told apart: by a colour, and always by a number too.

/** A cloak's body, light and shade, under the hero's letters of the palette. */
const CLOAKS = [
  { c: '#3aa6b9', C: '#86e0e8', d: '#23667f' },
  { c: '#ee7d1f', C: '#ffb870', d: '#9c4a12' },
  { c: '#e668ae', C: '#ffaedb', d: '#96346f' },
  { c: '#86c232', C: '#c6f277', d: '#4b7a1c' },
  { c: '#4f6fe8', C: '#9fb4ff', d: '#2c3c96' },
  { c: '#d9d6e0', C: '#ffffff', d: '#8a8598' },
  { c: '#d9b921', C: '#fff06e', d: '#8a7212' },
  { c: '#9257dc', C: '#cfa6ff', d: '#58308f' },
];

/** @type {Record<string, Record<string, string>>} */
export const SEAT_COLOURS = Object.fromEntries(CLOAKS.map((cloak, seat) => [`seat${seat}`, cloak]));

/**
 * Light enough for dark text on it.
 * @param {number} seat
 */
export function colourOf(seat) {
  return CLOAKS[seat % CLOAKS.length].C;
}

/**
 * @param {import('../library.js').Rival} one
 * @param {import('../library.js').Rival[]} all
 * @returns {import('./scene.js').Tag}
 */
export function tagOf({ seat, x, y }, all, isFollowed = false) {
  const crowd = all.filter((other) => other.x === x && other.y === y);
  const slot = crowd.filter((other) => other.seat < seat).length - (crowd.length - 1) / 2;
  return { seat, isFollowed, slot, crowd: crowd.length };
}

/**
 * A seat's number on its colour. The seat that the scene follows is round and ringed, and the others square.
 * @param {CanvasRenderingContext2D} pen
 * @param {import('./scene.js').Tag} tag
 * @param {import('./scene.js').Point} centre In pixels, of the row of all the tags on its tile.
 * @param {number} size
 */
export function paintTag(pen, { seat, isFollowed, slot }, centre, size) {
  pen.save();
  pen.translate(Math.round(centre.x + slot * size * 1.1), Math.round(centre.y));
  pen.beginPath();
  pen.roundRect(-size / 2, -size / 2, size, size, isFollowed ? size : size / 6);
  Object.assign(pen, { strokeStyle: '#14101a', lineWidth: size / (isFollowed ? 3 : 6) });
  pen.stroke();
  Object.assign(pen, { strokeStyle: '#fff', lineWidth: size / 6, fillStyle: colourOf(seat) });
  if (isFollowed) pen.stroke();
  pen.fill();
  Object.assign(pen, {
    fillStyle: '#14101a',
    font: `700 ${Math.round(size * 0.8)}px system-ui, sans-serif`,
    textAlign: 'center',
  });
  pen.fillText(`${seat + 1}`, 0, size * 0.29);
  pen.restore();
}
