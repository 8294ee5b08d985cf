// The text that a player types or copies.

import { recall, remember } from '../memory.js';

const MOST_BYTES = 128;
const COPIED_MS = 1500;

/** @param {HTMLInputElement} field For a name or a seed. */
export function holdToLimits(field) {
  field.addEventListener('input', () => {
    const bytes = new TextEncoder().encode(field.value).length;
    const problem =
      (bytes > MOST_BYTES && `That is ${bytes} bytes, and at most ${MOST_BYTES} fit.`) ||
      (/[\p{Cc}\p{Cs}]/u.test(field.value) && 'Control characters can’t be used.');
    field.setCustomValidity(problem || '');
  });
}

/**
 * Keeps the fields and the stored name alike.
 * @param {HTMLInputElement[]} fields
 * @param {() => void} onChange
 */
export function prepareNameFields(fields, onChange) {
  const showName = () => {
    for (const field of fields) {
      field.value = recall('name') ?? '';
      field.setCustomValidity('');
    }
  };
  showName();
  for (const field of fields) {
    holdToLimits(field);
    field.form?.addEventListener('submit', (event) => {
      event.preventDefault();
      if (field.value === (recall('name') ?? '')) return;
      remember('name', field.value || undefined);
      showName();
      onChange();
    });
  }
}

/** Wires each `.share`, a link with a button. Where the clipboard is closed to the page, the link is left selected. */
export function prepareShares() {
  for (const share of document.querySelectorAll('.share')) {
    const [field, button] = [share.querySelector('input'), share.querySelector('button')];
    if (!field || !button) continue;
    const label = button.textContent;
    field.addEventListener('focus', () => field.select());
    button.addEventListener('click', async () => {
      try {
        await navigator.clipboard.writeText(field.value);
        button.textContent = 'Copied';
        setTimeout(() => (button.textContent = label), COPIED_MS);
      } catch {
        field.focus();
      }
    });
  }
}
