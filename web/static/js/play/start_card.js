import { byId, make, setText } from '../dom.js';
import { recall, remember } from '../memory.js';
import { clock, counted, multiplier } from '../wording.js';
import { openDialog } from './dialogs.js';

const MOST_BYTES = 128;

/** @type {Record<string, string>} */
const BLURBS = {
  rooms: 'Rooms and corridors, with one hunter on the prowl.',
  tunnel: 'A long climb past pacing mobs, for loot, on a turn limit.',
  maze: 'No monsters. Only hedges, and the block.',
  hubs: 'Great rooms, joined by halls and bridges, and one hunter.',
  keep: 'Furnished rooms, dark cells and galleries, held by guards.',
};

/** @param {HTMLInputElement} field */
function validate(field) {
  const bytes = new TextEncoder().encode(field.value).length;
  const problem =
    (bytes > MOST_BYTES && `That is ${bytes} bytes, and at most ${MOST_BYTES} fit.`) ||
    (/[\p{Cc}\p{Cs}]/u.test(field.value) && 'Control characters can’t be used.');
  field.setCustomValidity(problem || '');
}

/** @param {import('./session.js').Session} session */
export function prepareStartCard(session) {
  const name = byId('name', HTMLInputElement);
  const seed = byId('seed', HTMLInputElement);
  name.value = recall('name') ?? '';
  for (const field of [name, seed]) {
    field.addEventListener('input', () => validate(field));
    field.addEventListener('invalid', () => (byId('options', HTMLDetailsElement).open = true));
  }
  byId('generators').addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement) remember('generator', target.value);
    session.connect();
  });
  byId('start-form').addEventListener('submit', (event) => {
    event.preventDefault();
    if (name.value !== (recall('name') ?? '')) {
      remember('name', name.value || undefined);
      session.connect();
    }
    session.play(seed.value);
    // Also if no game comes of it: a server that has seen a seed could choose the next map.
    seed.value = '';
  });
}

export function openStartCard() {
  byId('primer').hidden = recall('hasPlayed') !== undefined;
  openDialog('start');
}

export function noteGameStarted() {
  remember('hasPlayed', 'yes');
}

/**
 * @param {import('../protocol.js').Offer} offer
 * @param {string} drawnSeed
 * @param {string[]} generators
 */
export function showOffer({ body: { rules, commitment } }, drawnSeed, generators) {
  const deadline =
    rules.blockSource === 'none'
      ? 'no deadline'
      : `${rules.chain} block about every ${clock(rules.blockTimeMs)}`;
  const prize = `${multiplier(rules.escapeMultiplierMilli)}, or ${multiplier(rules.treasureMultiplierMilli)} with the treasure`;
  byId('terms').replaceChildren(
    ...[counted(rules.maxDepth, 'level'), deadline, prize].map((term) => make('li', {}, term)),
  );
  setText('commitment', commitment);
  byId('seed', HTMLInputElement).placeholder = drawnSeed;
  showGenerators(generators, rules.generator);
}

/**
 * @param {string[]} names
 * @param {string} chosen
 */
function showGenerators(names, chosen) {
  const group = byId('generators');
  byId('generator-choice').hidden = names.length < 2;
  // Made once, since a new button would lose the focus.
  if (group.textContent !== names.join('')) {
    group.replaceChildren(
      ...names.map((value) => {
        const radio = make('input', { type: 'radio', name: 'generator', value });
        return make('label', {}, radio, value);
      }),
    );
  }
  for (const radio of group.querySelectorAll('input')) radio.checked = radio.value === chosen;
  setText('generator-blurb', Object.hasOwn(BLURBS, chosen) ? BLURBS[chosen] : '');
}
