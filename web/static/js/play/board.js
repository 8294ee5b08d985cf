import { byId } from '../dom.js';
import { HERO, beatsOf, castOf, itemsOf } from '../draw/cast.js';
import { Minimap } from '../draw/minimap.js';
import { Stage } from '../draw/stage.js';
import { TILE, tileIn } from '../library.js';

/** @import {Point, Scene} from '../draw/scene.js' */

/** The map and the minimap. It is where a game's state becomes a scene. */
export class Board {
  #stage = new Stage(byId('map', HTMLCanvasElement), {
    follows: true,
    shade: [70, 76, 122],
    trail: { colour: '#fff3c9cc', dotted: true },
  });
  #minimap = new Minimap(byId('minimap', HTMLCanvasElement));

  /** @param {(tile: Point) => void} [onPick] */
  constructor(onPick) {
    for (const [id, picture] of Object.entries({ map: this.#stage, minimap: this.#minimap })) {
      byId(id).addEventListener('click', (event) => {
        const tile = picture.tileUnder(event);
        if (tile) onPick?.(tile);
      });
    }
  }

  /**
   * @param {import('../library.js').Game} game
   * @param {Point[]} [path]
   * @param {Point} [playerAt] If they have stepped ahead of the view.
   */
  show({ id, seat, view, map, standings }, path = [], playerAt = undefined) {
    if (!view) return;
    const player = { ...view.player, ...playerAt };
    const treasureSeat = standings.find(({ treasure }) => treasure)?.seat;
    const company = view.rivals && { seat, rivals: view.rivals, treasureSeat };
    /** @type {Scene} */
    const scene = {
      place: `${id} ${view.depth}`,
      bounds: map.bounds,
      tileAt: (x, y) => map.at({ x, y }),
      isLit: (x, y) => tileIn(view.view, x, y) !== TILE.unseen,
      torch: { x: player.x, y: player.y },
      actors: castOf(player, view.monsters, company),
      isLastLevel: view.depth === view.maxDepth,
      theme: view.theme,
      paint: view.paint,
      light: view.light,
      heightAt: view.view.heights && ((x, y) => map.heightAt({ x, y })),
      pieceAt: (x, y) => map.pieceAt({ x, y }),
      items: itemsOf(map.loot),
      beats: beatsOf(view.monsters),
      trail: path,
    };
    this.#stage.show(scene);
    this.#minimap.show(scene);
  }

  /** @param {Point} step */
  bump(step) {
    this.#stage.bump(HERO, step);
  }
}
