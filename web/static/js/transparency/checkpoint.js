import { byId, code, setFacts, setText } from '../dom.js';
import { checkList, verdictOn } from '../fair/check_list.js';
import { firstFailure } from '../fair/checks.js';
import { checkLog, readCheckpoint } from '../fair/log_checks.js';
import { recall } from '../memory.js';

/** @param {import('../fair/log_checks.js').SignedLog} log */
export async function showCheckpoint(log) {
  const { checkpoint, logKey, serverKey } = log;
  const checks = await checkLog(log);
  byId('verdict').replaceChildren(verdictOn(checks));
  byId('log-checks').replaceChildren(...(checks.length > 0 ? [checkList(checks)] : []));
  byId('log').classList.toggle('failed', firstFailure(checks) !== undefined);
  byId('other-key').hidden = (recall('serverKey') ?? serverKey) === serverKey;

  const note = readCheckpoint(checkpoint);
  setFacts(byId('log-facts'), [
    ['Entries', note ? BigInt(note.size).toLocaleString('en') : 'Unreadable'],
    ['Root', note ? code(note.root) : 'Unreadable'],
    ['Log key', code(logKey)],
    ['Server key', code(serverKey)],
  ]);
  setText('note', checkpoint);
}
