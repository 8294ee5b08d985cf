import { byId } from '../dom.js';

/** @import {Direction} from '../library.js' */
/** @import {Walker} from './walker.js' */

/** @type {Record<Direction, string[]>} WASD goes by place on the keyboard, and vi keys by letter. */
const KEYS = {
  up: ['ArrowUp', 'KeyW', 'k', 'Numpad8'],
  down: ['ArrowDown', 'KeyS', 'j', 'Numpad2'],
  left: ['ArrowLeft', 'KeyA', 'h', 'Numpad4'],
  right: ['ArrowRight', 'KeyD', 'l', 'Numpad6'],
  wait: ['Space', '.', 'Numpad5'],
};
const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(KEYS));

/** @type {Record<string, string>} */
const MARKS = { Period: '.', Slash: '?' };

/**
 * In lower case. On a keyboard of another alphabet, it is what a Latin one has in that place.
 * @param {KeyboardEvent} event
 */
function letterOf({ code, key }) {
  const isForeign = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u.test(key);
  return (isForeign ? (MARKS[code] ?? code.replace(/^Key/, '')) : key).toLowerCase();
}

/** @param {KeyboardEvent} event */
function directionOf(event) {
  /** @type {(name: string) => Direction | undefined} */
  const find = (name) => DIRECTIONS.find((direction) => KEYS[direction].includes(name));
  return find(letterOf(event)) ?? find(event.code);
}

/**
 * @param {Walker} walker
 * @param {Record<string, () => void>} shortcuts By lower-case key.
 */
export function listenToKeys(walker, shortcuts) {
  /** @type {Map<string, Direction>} By place, since Shift can change a key's letter while it is down. */
  const pressed = new Map();
  addEventListener('keydown', (event) => {
    // A key that is still held from the game must not press the button of the dialog that ends it.
    if (event.repeat && event.target instanceof HTMLButtonElement && event.key !== 'Tab')
      event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
    if (event.code === 'Space' && event.target instanceof HTMLButtonElement) return;
    const direction = directionOf(event);
    if (direction) pressed.set(event.code, direction);
    const act = direction ? () => walker.press(direction) : shortcuts[letterOf(event)];
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
  addEventListener('keyup', (event) => {
    const direction = pressed.get(event.code);
    if (direction) walker.release(direction);
  });
  addEventListener('blur', () => walker.stop());
}

/** The second half of a double click must not press what the first half has uncovered. */
export function ignoreStrayClicks() {
  /** @type {EventTarget | null} */
  let firstTarget = null;
  addEventListener(
    'click',
    (event) => {
      if (event.detail === 1) firstTarget = event.target;
      if (event.detail <= 1 || event.target === firstTarget) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}

/** @param {Walker} walker */
export function listenToPad(walker) {
  for (const direction of DIRECTIONS) {
    const button = byId(`pad-${direction}`);
    button.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      walker.press(direction);
    });
    for (const type of ['pointerup', 'pointercancel', 'pointerleave']) {
      button.addEventListener(type, () => walker.release(direction));
    }
    button.addEventListener('contextmenu', (event) => event.preventDefault());
    // A keyboard or a screen reader clicks with no pointer.
    button.addEventListener('click', (event) => {
      if (event.detail > 0 || event.pointerType) return;
      walker.press(direction);
      walker.release(direction);
    });
  }
}
