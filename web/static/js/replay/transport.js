import { byId, prefersStillness, setText } from '../dom.js';
import { causeOf } from '../library.js';

const MOVE_MS = 200;

/** Play, pause, speed and the scrubber, for screens that run side by side. */
export class Transport {
  #screens;
  #scrubber = byId('scrubber', HTMLInputElement);
  #isPlaying = false;
  #timer = 0;

  /** @param {import('./screen.js').Screen[]} screens */
  constructor(screens) {
    this.#screens = screens;
    this.#scrubber.max = String(Math.max(...screens.map(({ track }) => track.lastTurn)));
    this.#scrubber.addEventListener('input', () => this.goTo(this.#turn));
    byId('toggle').addEventListener('click', () => this.#toggle());
    byId('back').addEventListener('click', () => this.goTo(this.#turn - 1));
    byId('forward').addEventListener('click', () => this.goTo(this.#turn + 1));
    // In the place of the last game's, where a page shows one after another.
    document.onkeydown = (event) => this.#takeKey(event);
    this.#setPlaying(!prefersStillness());
    void this.#show(0);
  }

  /** @param {number} turn */
  goTo(turn) {
    this.#setPlaying(false);
    void this.#show(turn);
  }

  /** After a screen has been given another track. */
  refresh() {
    void this.#show(this.#turn);
  }

  get #turn() {
    return this.#scrubber.valueAsNumber;
  }

  get #isAtEnd() {
    return this.#scrubber.value === this.#scrubber.max;
  }

  #toggle() {
    this.#setPlaying(!this.#isPlaying);
    if (this.#isPlaying) void this.#show(this.#isAtEnd ? 0 : this.#turn + 1);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    this.#isPlaying = isPlaying;
    setText('toggle', isPlaying ? 'Pause' : 'Play');
  }

  /** @param {number} turn */
  async #show(turn) {
    if (!this.#scrubber.isConnected) return;
    this.#scrubber.value = String(turn);
    try {
      await Promise.all(this.#screens.map((screen) => screen.show(this.#turn)));
      setText('replay-trouble', '');
    } catch (error) {
      setText('replay-trouble', causeOf(error));
      this.#setPlaying(false);
    }
    if (this.#isAtEnd) this.#setPlaying(false);
    if (!this.#isPlaying) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#show(this.#turn + 1),
      MOVE_MS / Number(byId('speed', HTMLSelectElement).value),
    );
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const { target, key } = event;
    /** @type {(selector: string) => boolean} */
    const isOn = (selector) => target instanceof Element && target.matches(selector);
    if (event.ctrlKey || event.metaKey || event.altKey || isOn('textarea, [type=text]')) return;
    // The seats and the speed keep the arrows up and down.
    if (key === ' ' && isOn('body, [type=radio], [type=range], [tabindex]')) this.#toggle();
    else if (key === 'ArrowLeft') this.goTo(this.#turn - 1);
    else if (key === 'ArrowRight') this.goTo(this.#turn + 1);
    else return;
    event.preventDefault();
  }
}
