import { byId } from '../dom.js';
import { HERO, beatsOf, castOf, itemsOf } from '../draw/cast.js';
import { Minimap } from '../draw/minimap.js';
import { Stage } from '../draw/stage.js';
import { TILE, tileIn } from '../protocol.js';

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
   * @param {import('./game.js').Game} game
   * @param {Point[]} [path]
   * @param {import('../protocol.js').Standing[]} [standings]
   */
  show({ terms, view, map }, path = [], standings = []) {
    const treasureSeat = standings.find(({ treasure }) => treasure)?.seat;
    const company = view.rivals && { seat: terms.seat, rivals: view.rivals, treasureSeat };
    /** @type {Scene} */
    const scene = {
      place: `${terms.offer.body.gameId} ${view.depth}`,
      bounds: map.bounds,
      tileAt: (x, y) => map.at({ x, y }),
      isLit: (x, y) => tileIn(view.view, x, y) !== TILE.unseen,
      torch: { x: view.player.x, y: view.player.y },
      actors: castOf(view.player, view.monsters, company),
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
