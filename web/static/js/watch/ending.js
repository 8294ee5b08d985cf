import { ownServer, replayAddress } from '../api.js';
import { byId } from '../dom.js';
import { verdictOn } from '../fair/check_list.js';
import { downloadProof } from '../fair/download.js';
import { verifier } from '../fair/served_verifier.js';
import { Archive, playersOf } from '../library.js';
import { store } from '../memory.js';
import { showOutcome } from '../outcome.js';
import { fillRanking } from '../people.js';
import { storyOf } from '../story.js';

/**
 * @param {import('../library.js').Proof} proof
 * @param {import('../library.js').Game} [seen]
 */
export async function showEnding(proof, seen) {
  const { gameId, serverKey: key } = proof.offer.body;
  const archive = new Archive(ownServer(), store, verifier);
  const players = seen?.players ?? (await ownServer().players(gameId)) ?? playersOf(proof);
  showOutcome(
    byId('ending-outcome'),
    storyOf(proof, { ranOutOfTurns: seen?.view?.turnsLeft === 0 }),
    players,
  );
  fillRanking(byId('ending-ranking'), proof, players);
  byId('ending-verdict').replaceChildren(verdictOn());
  byId('watch', HTMLAnchorElement).href = replayAddress(gameId);
  byId('download').onclick = async () =>
    byId('ending-command').replaceChildren(await downloadProof(archive, { gameId, proof, key }));
  byId('ending').hidden = false;
  void archive
    .check(gameId, proof)
    .then((checks) => byId('ending-verdict').replaceChildren(verdictOn(checks)));
}
