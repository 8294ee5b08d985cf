import { byId, code, make } from '../dom.js';
import { keepSharp, penOf } from '../draw/canvas.js';
import { paintActor, paintFixtures, paintGround, paintTrail } from '../draw/painter.js';
import { viewportFitting } from '../draw/scene.js';
import { counted } from '../wording.js';
import { TRAILS, sceneOfLevel, trailOf } from './scenes.js';

/** @import {ReplayLevel} from './track.js' */

/**
 * @param {ReplayLevel} dealt
 * @param {boolean} isLast
 */
function pictureOf({ depth, level, moves, winningLine }, isLast) {
  const canvas = make('canvas', { role: 'img', ariaLabel: `Map of level ${depth}` });
  const scene = sceneOfLevel(level, isLast);
  canvas.style.aspectRatio = `${scene.bounds.w} / ${scene.bounds.h}`;
  keepSharp(canvas, () => {
    const pen = penOf(canvas);
    const viewport = viewportFitting(canvas, scene.bounds);
    paintGround(pen, scene, viewport);
    pen.fillStyle = '#00000059';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    // Side by side, since the two often share a corridor.
    /** @type {(tiles: number) => typeof viewport} */
    const shifted = (tiles) => ({
      ...viewport,
      left: viewport.left + tiles * viewport.size,
      top: viewport.top + tiles * viewport.size,
    });
    paintTrail(pen, trailOf(level, moves ?? ''), shifted(-0.16), TRAILS.run);
    paintTrail(pen, trailOf(level, winningLine), shifted(0.16), TRAILS.winning);
    paintFixtures(pen, scene, viewport);
    for (const actor of scene.actors) paintActor(pen, actor, viewport);
  });
  return canvas;
}

/** @param {ReplayLevel[]} levels */
export function showGallery(levels) {
  const figures = levels.map((dealt) => {
    const played = dealt.moves === null ? 'Never reached' : `${counted(dealt.moves.length, 'move')} played`;
    const caption = make(
      'figcaption',
      {},
      make('h3', {}, `Level ${dealt.depth}`),
      make('span', { className: 'aside' }, `${played} · can be won in ${dealt.winningLine.length}`),
    );
    return make(
      'figure',
      {},
      caption,
      pictureOf(dealt, dealt.depth === levels.length),
      code(dealt.fingerprint),
    );
  });
  byId('levels').replaceChildren(...figures);
}
