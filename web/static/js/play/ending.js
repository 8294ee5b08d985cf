import { boardAddress, replayAddress } from '../api.js';
import { byId, setText } from '../dom.js';
import { checkList, verdictOn } from '../fair/check_list.js';
import { downloadProof } from '../fair/download.js';
import { firstFailure, isMatch, playersOf } from '../library.js';
import { showOutcome } from '../outcome.js';
import { fillRanking, linkTo } from '../people.js';
import { storyOf } from '../story.js';
import { showWayToBetAgain } from './betting.js';
import { client } from './client.js';
import { openDialog } from './dialogs.js';
import { sound } from './sounds.js';

/** @type {import('../library.js').SavedGame | undefined} */
let shown;

/** The game whose ending the card holds. */
export function endedGame() {
  return shown;
}

/** @param {import('../library.js').Check[]} [checks] Nothing while they run. */
function showVerdict(checks) {
  byId('ending-verdict').replaceChildren(verdictOn(checks));
  byId('ending-checks').replaceChildren(checkList(checks ?? []));
  if (checks && firstFailure(checks)) byId('ending-details', HTMLDetailsElement).open = true;
}

/** @param {import('../library.js').SavedGame} saved */
export function showEnding(saved) {
  shown = saved;
  const { gameId, name, proof, ranOutOfTurns, seat = 0, players = playersOf(proof) } = saved;
  const story = storyOf(proof, { seat, ranOutOfTurns });
  const isOfMatch = isMatch(proof.offer.body.rules);
  const byline = isOfMatch || !players[seat] ? [] : [linkTo({ ...players[seat], name }), ' · '];
  showOutcome(byId('ending-outcome'), story, players, [...byline, story.figures]);
  fillRanking(byId('ending-ranking'), proof, players, seat);
  showWayToBetAgain(proof);
  byId('ending').classList.toggle('for-match', isOfMatch);

  byId('ending-details', HTMLDetailsElement).open = false;
  showVerdict();
  byId('ending-unstored').hidden = client.archive.isAllStored;

  setText('watch', proof.gameProof ? 'Watch replay' : 'See the checks');
  byId('watch', HTMLAnchorElement).href = replayAddress(gameId);
  byId('ending-board', HTMLAnchorElement).href = boardAddress(proof.offer.body.rules);
  byId('ending-command').replaceChildren();
  byId('download').onclick = async () =>
    byId('ending-command').replaceChildren(await downloadProof(client.archive, saved));
  openDialog('ending');
  sound(story.isWon ? 'won' : 'lost');
  void client.archive.checksOf(saved).then((checks) => shown === saved && showVerdict(checks));
}
