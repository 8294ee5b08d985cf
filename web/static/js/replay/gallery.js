import { closesExits } from '../catalog.js';
import { byId, code, make } from '../dom.js';
import { keepSharp, penOf } from '../draw/canvas.js';
import { paintActor, paintFixtures, paintGround, paintTags, paintTrail } from '../draw/painter.js';
import { viewportFitting } from '../draw/scene.js';
import { colourOf, tagOf } from '../draw/seats.js';
import { isMatch } from '../library.js';
import { counted } from '../wording.js';
import { TRAILS, sceneOfLevel, trailOf } from './scenes.js';

/** @import {Rules} from '../library.js' */
/** @import {ReplayLevel} from '../library.js' */

/** In tiles. Paths lie side by side within it, since they often share a corridor. */
const LANES_WIDTH = 0.64;

/**
 * @param {ReplayLevel} dealt
 * @param {Rules} rules
 */
function pathsOn({ level, seatMoves, winningLine }, rules) {
  const played = seatMoves.map((moves, seat) => ({
    tiles: moves === null ? [] : trailOf(level, moves),
    style: isMatch(rules) ? { colour: colourOf(seat) } : TRAILS.run,
  }));
  const winning = { tiles: trailOf(level, winningLine), style: TRAILS.winning };
  return { played, all: closesExits(rules) ? played : [...played, winning] };
}

/**
 * Each seat's number, at the end of its path.
 * @param {{tiles: import('../draw/scene.js').Point[]}[]} paths
 */
function tagsOf(paths) {
  const ends = paths.flatMap(({ tiles }, seat) => tiles.slice(-1).map((end) => ({ ...end, seat })));
  return ends.map((end) => ({ ...end, tag: tagOf(end, ends) }));
}

/**
 * @param {ReplayLevel} dealt
 * @param {Rules} rules
 */
function pictureOf(dealt, rules) {
  const { depth, level } = dealt;
  const paths = pathsOn(dealt, rules);
  const canvas = make('canvas', { role: 'img', ariaLabel: `Map of level ${depth}` });
  const scene = sceneOfLevel(level, depth === rules.maxDepth, closesExits(rules));
  canvas.style.aspectRatio = `${scene.bounds.w} / ${scene.bounds.h}`;
  keepSharp(canvas, () => {
    const pen = penOf(canvas);
    const viewport = viewportFitting(canvas, scene.bounds);
    paintGround(pen, scene, viewport);
    pen.fillStyle = '#00000059';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    paths.all.forEach(({ tiles, style }, lane) => {
      const shift = ((lane + 0.5) / paths.all.length - 0.5) * LANES_WIDTH * viewport.size;
      paintTrail(pen, tiles, { ...viewport, left: viewport.left + shift, top: viewport.top + shift }, style);
    });
    paintFixtures(pen, scene, viewport);
    for (const actor of scene.actors) paintActor(pen, actor, viewport);
    if (isMatch(rules)) paintTags(pen, tagsOf(paths.played), viewport);
  });
  return canvas;
}

/**
 * @param {ReplayLevel} dealt
 * @param {Rules} rules
 */
function summaryOf({ seatMoves, winningLine }, rules) {
  const reached = seatMoves.filter((moves) => moves !== null);
  const winnable = closesExits(rules) ? 'its exits are closed' : `can be won in ${winningLine.length}`;
  if (reached.length === 0) return `Never reached · ${winnable}`;
  const played = isMatch(rules)
    ? `Reached by ${reached.length} of ${seatMoves.length}`
    : `${counted(reached[0].length, 'move')} played`;
  return `${played} · ${winnable}`;
}

/**
 * @param {ReplayLevel[]} levels
 * @param {Rules} rules
 */
export function showGallery(levels, rules) {
  const figures = levels.map((dealt) => {
    const caption = make(
      'figcaption',
      {},
      make('h3', {}, `Level ${dealt.depth}`),
      make('span', { className: 'aside' }, summaryOf(dealt, rules)),
    );
    return make('figure', {}, caption, pictureOf(dealt, rules), code(dealt.fingerprint));
  });
  byId('levels').replaceChildren(...figures);
}
