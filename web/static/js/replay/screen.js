import { byId, setText } from '../dom.js';
import { Stage } from '../draw/stage.js';
import { TRAILS, boundsOf, sceneOfFrame } from './scenes.js';

/** @type {Record<string, string>} */
const EVENTS = {
  descend: 'down the stairs',
  treasure_found: 'treasure taken',
  escaped: 'escaped',
  loot_found: 'loot taken',
  monster_caught: 'caught',
};

/** Shows one track at a turn. */
export class Screen {
  #name;
  #levels;
  #stage;
  #wantedTurn = 0;

  /**
   * @param {'run' | 'winning'} name
   * @param {import('./track.js').Track} track
   * @param {import('./track.js').ReplayLevel[]} levels
   */
  constructor(name, track, levels) {
    this.#name = name;
    this.#levels = levels;
    this.track = track;
    const canvas = byId(`${name}-map`, HTMLCanvasElement);
    const boxes = levels.map(({ level }) => boundsOf(level));
    const [width, height] = [Math.max(...boxes.map(({ w }) => w)), Math.max(...boxes.map(({ h }) => h))];
    canvas.style.aspectRatio = `${width} / ${Math.min(height, width)}`;
    this.#stage = new Stage(canvas, { follows: false, shade: [118, 122, 168], trail: TRAILS[name] });
  }

  /** @param {number} turn Past the track's end, it shows the end. */
  async show(turn) {
    this.#wantedTurn = turn;
    const frame = await this.track.frameAt(Math.min(turn, this.track.lastTurn));
    if (this.#wantedTurn !== turn) return;
    const moves = this.track.lines[frame.depth - 1].slice(
      0,
      frame.turn - this.track.firstTurnOn(frame.depth),
    );
    this.#stage.show(sceneOfFrame(this.#levels[frame.depth - 1].level, frame, moves));
    const facts = [
      `Level ${frame.depth} / ${frame.maxDepth}`,
      `move ${frame.turn} of ${this.track.lastTurn}`,
    ];
    setText(
      `${this.#name}-status`,
      [...facts, ...frame.events.map((event) => EVENTS[event] ?? event)].join(' · '),
    );
  }
}
