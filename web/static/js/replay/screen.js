import { byId } from '../dom.js';
import { Stage } from '../draw/stage.js';
import { fateOf } from '../people.js';
import { TRAILS, boundsOf, sceneOfFrame, wholeLevelLook } from './scenes.js';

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
  #status;
  #levels;
  #stage;
  #wantedTurn = 0;
  /** @type {import('./scenes.js').Viewpoint | undefined} Only in a match. */
  viewpoint;
  /** Whether the ending of its last move fell in the exit delay. */
  isOverturned = false;

  /**
   * @param {'run' | 'winning'} name
   * @param {import('./track.js').Track} track
   * @param {import('../library.js').ReplayLevel[]} levels
   */
  constructor(name, track, levels) {
    this.#status = byId(`${name}-status`);
    this.#levels = levels;
    this.track = track;
    const canvas = byId(`${name}-map`, HTMLCanvasElement);
    const boxes = levels.map(({ level }) => boundsOf(level));
    const [width, height] = [Math.max(...boxes.map(({ w }) => w)), Math.max(...boxes.map(({ h }) => h))];
    canvas.style.aspectRatio = `${width} / ${Math.min(height, width)}`;
    this.#stage = new Stage(canvas, wholeLevelLook(TRAILS[name]));
  }

  /** @param {number} turn Past the track's end, it shows the end. */
  async show(turn) {
    this.#wantedTurn = turn;
    const { track, viewpoint } = this;
    const shownTurn = Math.min(turn, track.lastTurn);
    const frame = await track.frameAt(shownTurn);
    if (this.#wantedTurn !== turn || this.track !== track) return;
    const moves = track.lines[frame.depth - 1].slice(0, shownTurn - track.firstTurnOn(frame.depth));
    this.#stage.show(sceneOfFrame(this.#levels[frame.depth - 1].level, frame, moves, viewpoint));
    const outcome = viewpoint && frame.seats?.[viewpoint.seat].outcome;
    const facts = [
      `Level ${frame.depth} / ${frame.maxDepth}`,
      `${viewpoint ? 'tick' : 'move'} ${shownTurn} of ${track.lastTurn}`,
      ...(outcome ? [fateOf(outcome).toLowerCase()] : frame.events.map((event) => EVENTS[event] ?? event)),
      ...(this.isOverturned && shownTurn === track.lastTurn ? ['overturned'] : []),
    ];
    this.#status.textContent = facts.join(' · ');
  }
}
