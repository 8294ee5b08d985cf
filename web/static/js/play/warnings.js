import { byId, code, setFacts, setText } from '../dom.js';
import { closeDialogs, dialog, openDialog } from './dialogs.js';

/** @param {string} text */
export function raiseAlarm(text) {
  setText('alarm-text', text);
  openDialog('alarm');
}

/** A card that opens later would cover it. */
export function keepAlarmOnTop() {
  if (!dialog('alarm').open) return;
  closeDialogs('alarm');
  openDialog('alarm');
}

/**
 * @param {string} pinned
 * @param {string} shown
 */
export function askAboutKey(pinned, shown) {
  setFacts(byId('key-facts'), [
    ['Before', code(pinned)],
    ['Now', code(shown)],
  ]);
  openDialog('key-change');
}
