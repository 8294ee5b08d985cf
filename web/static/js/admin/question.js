// The dialog that asks before an action, and stays open to say why if the action fails.

import { byId, setText } from '../dom.js';
import { causeOf } from '../library.js';

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} effect
 * @property {string} verb For the button.
 * @property {string} [requiredField] Its label, in place of the note that may be left out.
 */

/**
 * @param {Question} question
 * @param {(text: string) => Promise<void>} act
 */
export function askFirst({ title, effect, verb, requiredField }, act) {
  const dialog = byId('question', HTMLDialogElement);
  const field = byId('answer', HTMLInputElement);
  const button = byId('agree', HTMLButtonElement);
  setText('question-title', title);
  setText('effect', effect);
  setText('agree', verb);
  setText('answer-label', requiredField ?? 'A note for the log (optional)');
  setText('question-trouble', '');
  field.value = '';
  field.required = requiredField !== undefined;
  // An action that is on its way can't be called back, and its failure must be seen.
  byId('decline').onclick = () => button.disabled || dialog.close();
  dialog.oncancel = () => !button.disabled;
  byId('question-form').onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await act(field.value.trim());
      dialog.close();
    } catch (error) {
      setText('question-trouble', causeOf(error));
    }
    button.disabled = false;
  };
  dialog.showModal();
}
