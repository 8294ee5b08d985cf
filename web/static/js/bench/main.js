import { byId, make, saveFile, setText } from '../dom.js';
import { readFragment, writeFragment } from './fragment.js';
import { Panel } from './panel.js';
import { Playtest } from './playtest.js';
import { Refusal, ask, oneAtATime } from './routes.js';
import { clearSheet, showCards, showLayers } from './sheet.js';

/** @import {Setup, Sheet} from './routes.js' */

/** @type {Setup} */
const setup = await (await ask('setup')).json();
const seed = byId('seed', HTMLInputElement);
const depth = byId('depth', HTMLInputElement);
const curve = byId('curve', HTMLButtonElement);
const saved = readFragment();
const usualLayers = setup.layers.filter(({ isUsual }) => isUsual).map(({ name }) => name);
const layers = new Set(saved.layers?.split(' ') ?? usualLayers);
const views = ['all-figures', 'large'].map((id) => byId(id, HTMLInputElement));
const redraw = oneAtATime(dealAndDraw);
const panel = new Panel(setup, saved, change);
const playtest = new Playtest(showTrouble);
let wantsCurve = saved.curve === 'true';
/** @type {Sheet | undefined} */
let sheet;
let generatorShown = '';

/** @param {unknown} [error] Without one, all is well again. */
function showTrouble(error) {
  const refusal = error === undefined ? undefined : Refusal.from(error);
  const { message = '', options = [] } = refusal ?? {};
  const elsewhere = panel.generatorHiding(options);
  byId('trouble').hidden = !refusal;
  setText('trouble', elsewhere ? `In the ${elsewhere.name} generator: ${message}` : message);
  panel.markFaults(options);
}

function showsCurve() {
  return wantsCurve && !curve.disabled;
}

function save() {
  const ticked = views.filter(({ checked }) => checked).map(({ id }) => id);
  writeFragment({
    ...panel.wholeQuery,
    seed: seed.value,
    depth: depth.value,
    curve: `${wantsCurve}`,
    layers: [...layers].join(' '),
    views: ticked.join(' '),
  });
}

function sample() {
  return { seed: seed.value, depth: showsCurve() ? 'curve' : depth.value };
}

function change() {
  save();
  curve.disabled = !panel.generator.hasCurve;
  curve.title = curve.disabled ? 'This generator makes every depth alike' : '';
  curve.ariaPressed = `${showsCurve()}`;
  depth.disabled = showsCurve();
  byId('levels').ariaBusy = 'true';
  redraw();
}

/**
 * A frame's callback runs before its painting, and a task that it queues runs after.
 * @param {() => void} act
 */
function afterPainting(act) {
  requestAnimationFrame(() => setTimeout(act));
}

/**
 * A stale sheet is still drawn, since while a slider moves every one is. A stale refusal is dropped.
 * @param {() => boolean} isStale
 */
async function dealAndDraw(isStale) {
  const started = performance.now();
  const { query } = panel;
  const grid = byId('levels');
  try {
    /** @type {Sheet} */
    const dealt = await (await ask('levels', { ...query, ...sample() })).json();
    if (query.generator !== panel.generator.name) return;
    sheet = dealt;
    panel.follow(dealt.common);
    generatorShown = query.generator;
    playtest.stop();
    showCards(dealt, (level, card) =>
      playtest.toggle(card, { ...query, seed: level.seed, depth: `${level.depth}` }),
    );
    showLayers(dealt, layers);
    offerLayers(dealt);
    showTrouble();
    grid.classList.remove('outdated');
    afterPainting(() => setText('status', `Redrawn in ${Math.round(performance.now() - started)} ms`));
  } catch (error) {
    if (isStale()) return;
    showTrouble(error);
    grid.classList.add('outdated');
    setText('status', '');
    if (query.generator !== generatorShown) {
      sheet = undefined;
      playtest.stop();
      clearSheet();
    }
  }
  grid.ariaBusy = `${isStale()}`;
}

const switches = setup.layers.map(({ name, title }) => {
  const box = make('input', { type: 'checkbox', checked: layers.has(name) });
  box.addEventListener('change', () => {
    layers[box.checked ? 'add' : 'delete'](name);
    if (sheet) showLayers(sheet, layers);
    save();
  });
  return { name, label: make('label', { hidden: true }, box, title) };
});

/**
 * Only those with something to show.
 * @param {Sheet} dealt
 */
function offerLayers({ legend }) {
  for (const { name, label } of switches) label.hidden = !legend.some(({ layer }) => layer === name);
}

async function downloadRules() {
  const query = panel.wholeQuery;
  try {
    const file = await (await ask('rules', { ...query, ...sample() })).blob();
    saveFile(file, 'rules.json');
    setText(
      'status',
      `Saved. Start a server with DUNGEON_GENERATORS=${query.generator} RULES_FILE=rules.json`,
    );
  } catch (error) {
    showTrouble(error);
  }
}

/** @param {EventTarget | null} target */
function takesLetters(target) {
  return (
    target instanceof Element && target.matches('textarea, select, input:not([type], [inputmode=decimal])')
  );
}

byId('layers').append(...switches.map(({ label }) => label));
byId('download').addEventListener('click', downloadRules);
byId('deal').addEventListener('click', () => {
  seed.value = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  change();
});
curve.addEventListener('click', () => {
  wantsCurve = !wantsCurve;
  change();
});
for (const input of [seed, depth]) input.addEventListener('input', change);
for (const box of views) {
  box.checked = saved.views?.split(' ').includes(box.id) ?? false;
  box.addEventListener('change', save);
}
for (const box of [byId('layers'), ...views]) box.addEventListener('change', () => playtest.focus());
addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const button = { n: byId('deal'), c: curve }[key.toLowerCase()];
  if (!button || ctrlKey || metaKey || altKey || takesLetters(target)) return;
  event.preventDefault();
  button.click();
});
seed.value = saved.seed ?? seed.value;
depth.value = saved.depth ?? depth.value;
change();
