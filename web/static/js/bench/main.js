import { byId, make, setText } from '../dom.js';
import { Panel } from './panel.js';
import { Playtest } from './playtest.js';
import { Refusal, ask, oneAtATime } from './routes.js';
import { showCards, showLayers } from './sheet.js';

/** @import {Setup, Sheet} from './routes.js' */

/** @type {Setup} */
const setup = await (await ask('setup')).json();
const seed = byId('seed', HTMLInputElement);
const depth = byId('depth', HTMLInputElement);
const curve = byId('curve', HTMLButtonElement);
const layers = new Set(setup.layers.filter(({ isUsual }) => isUsual).map(({ name }) => name));
const redraw = oneAtATime(dealAndDraw);
const panel = new Panel(setup, change);
const playtest = new Playtest(showTrouble);
let wantsCurve = false;
/** @type {Sheet | undefined} */
let sheet;

/** @param {unknown} [error] Without one, all is well again. */
function showTrouble(error) {
  const refusal = error === undefined ? undefined : Refusal.from(error);
  byId('trouble').hidden = !refusal;
  setText('trouble', refusal?.message ?? '');
  panel.markFaults(refusal?.options ?? []);
}

function showsCurve() {
  return wantsCurve && !curve.disabled;
}

function change() {
  const depths = panel.generator.curve;
  curve.disabled = depths.length === 1;
  curve.title = curve.disabled
    ? 'This generator makes claims for one depth only'
    : `Depths ${depths.join(', ')}`;
  curve.ariaPressed = `${showsCurve()}`;
  depth.disabled = showsCurve();
  byId('levels').ariaBusy = 'true';
  redraw();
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
    const wanted = { ...query, seed: seed.value, depth: showsCurve() ? 'curve' : depth.value };
    /** @type {Sheet} */
    const dealt = await (await ask('levels', wanted)).json();
    if (query.generator !== panel.generator.name) return;
    sheet = dealt;
    playtest.stop();
    showCards(dealt, (level, card) =>
      playtest.toggle(card, { ...query, seed: level.seed, depth: `${level.depth}` }),
    );
    showLayers(dealt, layers);
    offerLayers(dealt);
    showTrouble();
    grid.classList.remove('outdated');
    setText('status', `Redrawn in ${Math.round(performance.now() - started)} ms`);
  } catch (error) {
    if (isStale()) return;
    showTrouble(error);
    grid.classList.add('outdated');
  }
  grid.ariaBusy = `${isStale()}`;
}

const switches = setup.layers.map(({ name, title }) => {
  const box = make('input', { type: 'checkbox', checked: layers.has(name) });
  box.addEventListener('change', () => {
    layers[box.checked ? 'add' : 'delete'](name);
    if (sheet) showLayers(sheet, layers);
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
  try {
    const file = await (await ask('rules', panel.wholeQuery)).blob();
    const link = make('a', { href: URL.createObjectURL(file), download: 'rules.json' });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    setText('status', 'Saved. Start a server with RULES_FILE=rules.json');
  } catch (error) {
    showTrouble(error);
  }
}

/** @param {EventTarget | null} target */
function takesLetters(target) {
  return target instanceof Element && target.matches('textarea, select, input:not([type])');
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
addEventListener('keydown', ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey || takesLetters(target)) return;
  if (key.toLowerCase() === 'n') byId('deal').click();
  if (key.toLowerCase() === 'c') curve.click();
});
change();
