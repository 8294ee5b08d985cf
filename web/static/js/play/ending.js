import { replayAddress } from '../api.js';
import { byId, setText } from '../dom.js';
import { isAllStored } from '../fair/archive.js';
import { checkList, verdictOn } from '../fair/check_list.js';
import { firstFailure } from '../fair/checks.js';
import { downloadProof } from '../fair/download.js';
import { multiplier, storyOf } from '../wording.js';
import { dialog, openDialog } from './dialogs.js';

/** @param {import('../fair/archive.js').SavedGame} saved */
export function showEnding({ gameId, name, key, proof, checks, ranOutOfTurns }) {
  const [seat] = proof.result.body.seats;
  const { headline, why, figures } = storyOf(proof, ranOutOfTurns);
  dialog('ending').dataset.outcome = seat.outcome;
  setText('ending-title', headline);
  setText('ending-why', why);
  setText('ending-prize', multiplier(seat.multiplierMilli));
  setText('ending-figures', name ? `${name} · ${figures}` : figures);

  byId('ending-verdict').replaceChildren(verdictOn(checks));
  byId('ending-checks').replaceChildren(checkList(checks));
  byId('ending-details', HTMLDetailsElement).open = firstFailure(checks) !== undefined;
  byId('ending-unstored').hidden = isAllStored();

  byId('watch', HTMLAnchorElement).href = replayAddress(gameId);
  byId('ending-command').replaceChildren();
  byId('download').onclick = async () =>
    byId('ending-command').replaceChildren(await downloadProof(gameId, proof, key));
  openDialog('ending');
}
