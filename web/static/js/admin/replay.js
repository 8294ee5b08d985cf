// A finished game's verdict and replay, made by the same verifier and screens as on its public page.

import { ownServer } from '../api.js';
import { useCatalog } from '../catalog.js';
import { byId, setText } from '../dom.js';
import { verdictOn } from '../fair/check_list.js';
import { verifier } from '../fair/served_verifier.js';
import { Archive, causeOf, firstFailure, isMatch, playersOf } from '../library.js';
import { store } from '../memory.js';
import { showOutcome } from '../outcome.js';
import { fillRanking, nameOf } from '../people.js';
import { showReplay } from '../replay/projector.js';
import { storyOf } from '../story.js';

const untouched = byId('replay').cloneNode(true);
const api = ownServer();
const archive = new Archive(api, store, verifier);
/** @type {string | undefined} */
let shownId;

/** Stops it too, and gives back the arrow keys. */
export function closeReplay() {
  shownId = undefined;
  document.onkeydown = null;
  byId('replay').replaceWith(untouched.cloneNode(true));
  byId('story').hidden = true;
  setText('replay-status', '');
}

/**
 * @param {import('../library.js').Verdict} verdict
 * @param {import('../library.js').Person[]} players
 */
function showStory({ proof, levels }, players) {
  const ranOutOfTurns = levels.some(({ level, seatMoves: [moves] }) => moves?.length === level.turnLimit);
  showOutcome(byId('story'), storyOf(proof, { ranOutOfTurns }), players);
  fillRanking(byId('ranking'), proof, players, undefined, nameOf);
  byId('story').hidden = false;
}

/** @param {string} gameId */
async function fetchVerdict(gameId) {
  /** @type {[import('../library.js').Proof, import('../library.js').ServerKeys]} */
  const [proof, { serverKey, formerKeys }] = await Promise.all([api.proof(gameId), api.json('/api/info')]);
  return archive.verify(gameId, proof, { server: { serverKey, formerKeys } });
}

/** @param {string} gameId */
export async function openReplay(gameId) {
  if (shownId === gameId) return;
  closeReplay();
  shownId = gameId;
  const place = byId('replay');
  setText('replay-status', 'Checking the proof…');
  try {
    const [verdict, named] = await Promise.all([fetchVerdict(gameId), api.players(gameId)]);
    if (!place.isConnected) return;
    const { proof, checks, catalog } = verdict;
    byId('replay-status').replaceChildren(verdictOn(checks));
    if (firstFailure(checks)) return;
    useCatalog(/** @type {import('../catalog.js').Catalog} */ (catalog));
    const players = named ?? playersOf(proof);
    showStory(verdict, players);
    if (!proof.gameProof) return;
    place.classList.toggle('for-match', isMatch(proof.offer.body.rules));
    place.hidden = false;
    showReplay(verifier, verdict, players, 0);
  } catch (error) {
    if (place.isConnected) setText('replay-status', `No replay: ${causeOf(error)}`);
  }
}
