import { fetchJson, replayAddress } from '../api.js';
import { byId } from '../dom.js';
import { verdictOn } from '../fair/check_list.js';
import { checkStatements } from '../fair/checks.js';
import { downloadProof } from '../fair/download.js';
import { showOutcome } from '../outcome.js';
import { fillRanking } from '../people.js';
import { playersOf, statementsOf } from '../protocol.js';
import { storyOf } from '../story.js';

/** @import {Person, Proof} from '../protocol.js' */

/**
 * For a game that was over before the page could follow it.
 * @param {Proof} proof
 * @returns {Promise<Person[]>}
 */
function fetchPlayers(proof) {
  return fetchJson(`/api/replay/${encodeURIComponent(proof.offer.body.gameId)}`).then(
    ({ players }) => players,
    () => playersOf(proof),
  );
}

/**
 * @param {string} gameId
 * @param {Proof} sent
 * @param {{players?: Person[], ranOutOfTurns: boolean}} seen
 */
export async function showEnding(gameId, sent, seen) {
  if (sent.offer.body.gameId !== gameId) throw new Error('The server sent the proof of another game.');
  const proof = statementsOf(sent);
  const players = seen.players ?? (await fetchPlayers(proof));
  showOutcome(byId('ending-outcome'), storyOf(proof, seen), players);
  fillRanking(byId('ending-ranking'), proof, players);
  byId('ending-verdict').replaceChildren(verdictOn(await checkStatements(proof)));
  byId('watch', HTMLAnchorElement).href = replayAddress(gameId);
  byId('download').onclick = async () =>
    byId('ending-command').replaceChildren(await downloadProof(gameId, proof, proof.offer.body.serverKey));
  byId('ending').hidden = false;
}
