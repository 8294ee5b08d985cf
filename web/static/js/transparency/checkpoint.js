import { byId, code, setFacts, setText } from '../dom.js';
import { checkList, verdictOn } from '../fair/check_list.js';
import { verifier } from '../fair/served_verifier.js';
import { PinnedKey, checksIn, firstFailure } from '../library.js';
import { store } from '../memory.js';

/** @param {import('../library.js').SignedLog} log */
export async function showCheckpoint(log) {
  const { checkpoint, logKey, serverKey } = log;
  const { size, root, ...report } = await verifier.checkpoint(log);
  const checks = checksIn(report);
  byId('verdict').replaceChildren(verdictOn(checks));
  byId('log-checks').replaceChildren(checkList(checks));
  byId('log').classList.toggle('failed', firstFailure(checks) !== undefined);
  byId('other-key').hidden = new PinnedKey(store).isCurrent(serverKey);

  setFacts(byId('log-facts'), [
    ['Entries', size?.toLocaleString('en') ?? 'Not signed'],
    ['Root', root ? code(root) : 'Not signed'],
    ['Log key', code(logKey)],
    ['Server key', code(serverKey)],
  ]);
  setText('note', checkpoint);
}
