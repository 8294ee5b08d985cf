// What the server says of each mode and generator. A page loads it before it shows a game.

import { fetchJson } from './api.js';
import { SOLO, capitalised } from './wording.js';

/**
 * @typedef {object} Mode
 * @property {string} name
 * @property {string} title
 * @property {string} longTitle For a menu or a table.
 * @property {string} blurb
 * @property {string} aim
 * @property {string} whyWon
 * @property {string} whyLost
 * @property {boolean} closesExits
 * @property {boolean} isTeam All seats share one rank.
 * @property {boolean} keepsScore Seats score even where there is no loot.
 */

/** @typedef {{name: string, title: string, blurb: string, hasLoot: boolean}} Generator */
/** @typedef {{modes: Mode[], generators: Generator[]}} Catalog */

const SOLO_BLURB = 'Just you. Monsters move only when you do.';
const RETRY_MS = 1000;

/** @type {Catalog | undefined} */
let catalog;

/** @param {Catalog} fetched */
export function useCatalog(fetched) {
  catalog = fetched;
}

/** Throws an error that a person can read. */
export async function loadCatalog() {
  if (catalog) return;
  /** @type {{catalog: Catalog}} */
  const info = await fetchJson('/api/info');
  useCatalog(info.catalog);
}

/** For a page that waits for the server, and has no button to try again. */
export async function awaitCatalog() {
  while (!catalog) await loadCatalog().catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS)));
}

/**
 * One that the server has gained since the page was loaded goes by its name.
 * @param {string | null} [name] Nothing for a solo game.
 * @returns {Mode}
 */
export function modeNamed(name) {
  return catalog?.modes.find((mode) => mode.name === name) ?? plainMode(name ?? SOLO);
}

/**
 * @param {string} name
 * @returns {Mode}
 */
function plainMode(name) {
  const title = capitalised(name);
  return {
    name,
    title,
    longTitle: title,
    blurb: name === SOLO ? SOLO_BLURB : '',
    aim: '',
    whyWon: '',
    whyLost: '',
    closesExits: false,
    isTeam: false,
    keepsScore: false,
  };
}

/** The one that a room's link means if it names none. */
export function defaultModeName() {
  return catalog?.modes[0].name ?? '';
}

/**
 * @param {string} name
 * @returns {Generator}
 */
export function generatorNamed(name) {
  const known = catalog?.generators.find((generator) => generator.name === name);
  return known ?? { name, title: capitalised(name), blurb: '', hasLoot: true };
}

/** @param {import('./library.js').Rules} rules */
export function closesExits({ mode }) {
  return modeNamed(mode).closesExits;
}
