// The text that a player types or copies.

import { faultInText } from '../library.js';

const COPIED_MS = 1500;

/** @param {HTMLInputElement} field For a name or a seed. */
export function holdToLimits(field) {
  field.addEventListener('input', () => field.setCustomValidity(faultInText(field.value) ?? ''));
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
