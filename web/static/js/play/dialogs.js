import { byId } from '../dom.js';

/** @param {string} id */
export function dialog(id) {
  return byId(id, HTMLDialogElement);
}

/** @param {string} id */
export function openDialog(id) {
  if (!dialog(id).open) dialog(id).showModal();
}

/** @param {string[]} ids */
export function closeDialogs(...ids) {
  for (const id of ids) dialog(id).close();
}

/** Wires the buttons that close a dialog. One that is `data-insistent` goes only by a choice, not by Escape. */
export function prepareDialogs() {
  for (const each of document.querySelectorAll('dialog')) {
    for (const button of each.querySelectorAll('[data-closes]'))
      button.addEventListener('click', () => each.close());
    // Space means "wait" in the game, and would press the button that opened the dialog.
    each.addEventListener('close', () => document.querySelector('dialog[open]') ?? byId('map').focus());
    if (!('insistent' in each.dataset)) continue;
    each.addEventListener('cancel', (event) => {
      event.preventDefault();
      // A phone's back button can be refused only once.
      if (!event.cancelable) each.addEventListener('close', () => openDialog(each.id), { once: true });
    });
    each.addEventListener('keydown', (event) => event.key === 'Escape' && event.preventDefault());
  }
}
