import { byId, make, setText } from '../dom.js';
import { recall, remember } from '../memory.js';
import { clock, counted, multiplier } from '../wording.js';
import { openDialog } from './dialogs.js';

const MOST_BYTES = 128;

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
  const generator = byId('generator', HTMLSelectElement);
  name.value = recall('name') ?? '';
  for (const field of [name, seed]) {
    field.addEventListener('input', () => validate(field));
    field.addEventListener('invalid', () => (byId('options', HTMLDetailsElement).open = true));
  }
  generator.addEventListener('change', () => {
    remember('generator', generator.value);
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
  byId('generator-choice').hidden = generators.length < 2;
  byId('generator').replaceChildren(
    ...generators.map((name) => make('option', { selected: name === rules.generator }, name)),
  );
}
