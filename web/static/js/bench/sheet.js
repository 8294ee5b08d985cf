// Pictures come as the attributes of paths, since the page may not turn a string into markup.

import { byId, make } from '../dom.js';

/** @import {Exhibit, Figure, Mark, Sheet, SummaryRow} from './routes.js' */

/** @type {Record<string, string>} */
const VERDICT_CLASSES = { ok: 'passed', miss: 'failed' };
/** They keep their size on a card, however large the level. */
const LANDMARKS = ['entrance', 'exit', 'treasure', 'hunter'];
/** The largest picture on which they need no enlarging. */
const SMALL_PICTURE = { width: 280, height: 190 };
/** A longer name takes a second line on a card. */
const SHORT_NAME = 26;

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

/**
 * @param {Mark} mark
 * @param {Exhibit} exhibit
 */
function pathsOn(mark, { width, height }) {
  if (!LANDMARKS.includes(mark.label)) return [pathOf(mark)];
  const zoom = Math.max(1, width / SMALL_PICTURE.width, height / SMALL_PICTURE.height);
  // Each shape starts with a move to its tile's centre, and is relative from there.
  return [...mark.attributes.d.matchAll(/M(\d+ \d+)([^M]*)/g)].map(([, centre, shape]) => {
    const placed = { d: `M0 0${shape}`, transform: `translate(${centre}) scale(${zoom})` };
    return pathOf({ ...mark, attributes: { ...mark.attributes, ...placed } });
  });
}

/**
 * A level's figures as names and values, with those that tell most about one level first.
 * @param {Exhibit} exhibit
 * @param {Exhibit[]} levels
 */
function factsOf({ figures }, levels) {
  const everywhere = levels.flatMap((level) => level.figures);
  const facts = figures.map(({ name, value, isShare }) => {
    const values = everywhere.filter((other) => other.name === name).map((other) => other.value);
    const isYesOrNo = isShare && values.every((each) => each === '0%' || each === '100%');
    const isAlike = values.every((each) => each === value);
    return {
      name,
      value: isYesOrNo ? (value === '0%' ? 'no' : 'yes') : value,
      rank: 4 * Number(isShare) + 2 * Number(name.length > SHORT_NAME) + Number(isAlike),
    };
  });
  return facts.sort((a, b) => a.rank - b.rank);
}

/** @param {Exhibit} exhibit */
function noteOn({ broken, fallback, retries }) {
  if (broken.length > 0) return make('span', { className: 'verdict failed' }, `Breaks: ${broken.join('; ')}`);
  if (fallback) return make('span', { className: 'verdict failed' }, 'fallback');
  return retries > 0 ? make('span', { className: 'aside' }, `attempt ${retries + 1}`) : '';
}

/**
 * @param {Exhibit} exhibit
 * @param {Exhibit[]} levels
 * @param {(exhibit: Exhibit, card: HTMLElement) => void} onPlay
 */
function cardOf(exhibit, levels, onPlay) {
  const { seed, depth, width, height } = exhibit;
  const name = `${seed}, depth ${depth}`;
  const play = make('button', { onclick: () => onPlay(exhibit, card) }, 'Play');
  const picture = makeSvg('svg', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': name });
  const facts = factsOf(exhibit, levels).flatMap((fact) => [
    make('dt', {}, fact.name),
    make('dd', {}, fact.value),
  ]);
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
  byId('levels').replaceChildren(...levels.map((exhibit) => cardOf(exhibit, levels, onPlay)));
  byId('summary').replaceChildren(...summary.map(rowOf));
}

export function clearSheet() {
  for (const id of ['levels', 'legend', 'summary']) byId(id).replaceChildren();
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
    .forEach((picture, index) =>
      picture.replaceChildren(...shown(levels[index].marks).flatMap((mark) => pathsOn(mark, levels[index]))),
    );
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
