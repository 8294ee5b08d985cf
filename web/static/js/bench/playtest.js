import { make } from '../dom.js';
import { Stage } from '../draw/stage.js';
import { STEPS } from '../library.js';
import { TRAILS, sceneOfFrame, wholeLevelLook } from '../replay/scenes.js';
import { ask, oneAtATime } from './routes.js';

/** @import {Direction, Level, View} from '../library.js' */
/** @import {Frame} from '../replay/track.js' */
/** @import {Query} from './routes.js' */

/** @typedef {{level: Level, view: View, world: Frame['world'], moves: string, outcome: string | null}} Position */

/** @type {Record<string, Direction>} */
const KEYS = { ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right', ' ': 'wait' };

/** Plays one level at a time, in its card. The lab's engine replays all the moves for each new one. */
export class Playtest {
  #canvas = make('canvas', { tabIndex: 0, ariaLabel: 'The level in play' });
  #status = make('p', { role: 'status' });
  #element = make('div', { className: 'playtest' }, this.#canvas, this.#status);
  #stage = new Stage(this.#canvas, wholeLevelLook(TRAILS.run));
  /** @type {{card: HTMLElement, query: Query, moves: string, position?: Position} | undefined} */
  #run;
  #update;

  /** @param {(error: unknown) => void} onTrouble */
  constructor(onTrouble) {
    this.#update = oneAtATime(() => this.#fetchPosition().catch(onTrouble));
    this.#canvas.addEventListener('keydown', (event) => this.#takeKey(event));
    this.#canvas.addEventListener('click', (event) => this.#stepToward(event));
  }

  /**
   * @param {HTMLElement} card
   * @param {Query} query Names the level.
   */
  toggle(card, query) {
    const isRunning = this.#run?.card === card;
    this.stop();
    if (isRunning) return;
    this.#run = { card, query, moves: '' };
    this.#label('Stop');
    this.#element.classList.add('dealing');
    card.querySelector('.frame')?.append(this.#element);
    card.scrollIntoView({ block: 'nearest' });
    this.focus();
    this.#update();
  }

  /** Gives the keys back to the level in play, if there is one. */
  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  stop() {
    this.#label('Play');
    this.#run = undefined;
    this.#element.remove();
  }

  /** @param {string} text */
  #label(text) {
    this.#run?.card.querySelector('button')?.replaceChildren(text);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (!this.#run || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') {
      this.#run.card.querySelector('button')?.focus();
      this.stop();
    } else if (event.key === 'Backspace') {
      this.#play(this.#run.moves.slice(0, -1));
    } else if (Object.hasOwn(KEYS, event.key)) {
      this.#play(this.#run.moves + STEPS[KEYS[event.key]].letter);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #stepToward(event) {
    const tile = this.#stage.tileUnder(event);
    if (!tile || !this.#run?.position) return;
    const { player } = this.#run.position.view;
    const [across, down] = [tile.x - player.x, tile.y - player.y];
    const [x, y] = Math.abs(across) > Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)];
    const step = Object.values(STEPS).find((each) => each.x === x && each.y === y) ?? STEPS.wait;
    this.#play(this.#run.moves + step.letter);
  }

  /** @param {string} moves */
  #play(moves) {
    if (this.#run) this.#run.moves = moves;
    this.#update();
  }

  async #fetchPosition() {
    const run = this.#run;
    if (!run) return;
    const sent = run.moves;
    /** @type {Position} */
    const position = await (await ask('play', { ...run.query, moves: sent })).json();
    if (run !== this.#run) return;
    const { level, view, world, moves, outcome } = position;
    run.position = position;
    // Blocked moves are forgotten, so that Backspace takes back a real one.
    if (run.moves.startsWith(sent)) run.moves = moves + run.moves.slice(sent.length);
    const scene = sceneOfFrame(level, { ...view, world, events: [] }, moves);
    this.#stage.show({ ...scene, place: JSON.stringify(run.query) });
    this.#element.classList.remove('dealing');
    const facts = [
      `Turn ${view.turn}`,
      outcome,
      view.turn === 0 && 'arrows walk, Space waits, ⌫ undoes',
      view.player.hasTreasure && 'treasure',
      view.player.score && `score ${view.player.score}`,
      view.turn > 0 && view.turnsLeft !== undefined && `${view.turnsLeft} left`,
    ];
    this.#status.textContent = facts.filter(Boolean).join(' · ');
  }
}
