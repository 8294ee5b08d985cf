// Pictures come as the attributes of paths, since the page may not turn a string into markup.

import { byId, make } from '../dom.js';

/** @import {Exhibit, Mark, Sheet, SummaryRow} from './routes.js' */

/** @type {Record<string, string>} */
const VERDICT_CLASSES = { ok: 'passed', miss: 'failed' };

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Mark} mark */
function pathOf({ layer, label, attributes }) {
  return makeSvg('path', { ...attributes, class: layer }, makeSvg('title', {}, label));
}

/** @param {Exhibit} exhibit */
function noteOn({ broken, fallback, retries }) {
  if (broken.length > 0) return make('span', { className: 'verdict failed' }, `Breaks: ${broken.join('; ')}`);
  if (fallback) return make('span', { className: 'verdict failed' }, 'fallback');
  return retries > 0 ? make('span', { className: 'aside' }, `attempt ${retries + 1}`) : '';
}

/**
 * @param {Exhibit} exhibit
 * @param {(figure: [string, string]) => boolean} isAlike Whether it is the same on every level. Those come last.
 * @param {(exhibit: Exhibit, card: HTMLElement) => void} onPlay
 */
function cardOf(exhibit, isAlike, onPlay) {
  const { seed, depth, width, height, figures } = exhibit;
  const name = `${seed}, depth ${depth}`;
  const play = make('button', { onclick: () => onPlay(exhibit, card) }, 'Play');
  const picture = makeSvg('svg', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': name });
  const sorted = figures.toSorted((a, b) => Number(isAlike(a)) - Number(isAlike(b)));
  const facts = sorted.flatMap(([title, value]) => [make('dt', { title }, title), make('dd', {}, value)]);
  const card = make(
    'figure',
    {},
    make('figcaption', {}, make('b', { title: name }, name), noteOn(exhibit), play),
    make('div', { className: 'frame' }, picture),
    make('dl', {}, ...facts),
  );
  return card;
}

/** @param {SummaryRow} row */
function rowOf({ name, takenAs, measured, target, verdict }) {
  const cells = [name, takenAs, measured, target].map((text) => make('td', {}, text));
  const className = `verdict ${VERDICT_CLASSES[verdict] ?? 'skipped'}`;
  return make('tr', {}, ...cells, make('td', { className }, verdict));
}

/**
 * Lays the cards out with empty pictures, for `showLayers` to fill.
 * @param {Sheet} sheet
 * @param {(exhibit: Exhibit, card: HTMLElement) => void} onPlay
 */
export function showCards({ levels, summary }, onPlay) {
  const tables = levels.map(({ figures }) => new Map(figures));
  /** @type {(figure: [string, string]) => boolean} */
  const isAlike = ([name, value]) => tables.every((table) => table.get(name) === value);
  byId('levels').replaceChildren(...levels.map((exhibit) => cardOf(exhibit, isAlike, onPlay)));
  byId('summary').replaceChildren(...summary.map(rowOf));
}

/**
 * @param {Sheet} sheet
 * @param {Set<string>} layers
 */
export function showLayers({ levels, legend }, layers) {
  /** @type {(marks: Mark[]) => Mark[]} */
  const shown = (marks) => marks.filter(({ layer }) => layers.has(layer));
  byId('levels')
    .querySelectorAll('svg')
    .forEach((picture, index) => picture.replaceChildren(...shown(levels[index].marks).map(pathOf)));
  byId('legend').replaceChildren(
    ...shown(legend).map((mark) =>
      make(
        'li',
        {},
        makeSvg('svg', { viewBox: '-9 -9 18 18', 'aria-hidden': 'true' }, pathOf(mark)),
        mark.label,
      ),
    ),
  );
}
