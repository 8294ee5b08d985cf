// Sets up the screens of a replay: the run, or the seat of a match that is followed, and the winning line.

import { closesExits } from '../catalog.js';
import { onChoice, showChoices } from '../choices.js';
import { byId } from '../dom.js';
import { isMatch } from '../library.js';
import { badgeOf, nameOf } from '../people.js';
import { ticksOf } from '../story.js';
import { Screen } from './screen.js';
import { Track } from './track.js';
import { Transport } from './transport.js';

/**
 * @param {import('../library.js').Verifier} verifier
 * @param {import('../library.js').Verdict} verdict
 * @param {import('../library.js').Person[]} players
 * @param {number} firstSeat The one to follow until another is chosen.
 */
export function showReplay(verifier, { proof, levels, framesPerPage }, players, firstSeat) {
  const { rules } = proof.offer.body;
  const areExitsClosed = closesExits(rules);
  const tracks = players.map((_, seat) => {
    const lines = levels.flatMap(({ seatMoves }) => seatMoves[seat] ?? []);
    return new Track((page) => verifier.frames(proof, seat, page), lines, framesPerPage, ticksOf(proof));
  });
  const run = new Screen('run', tracks[firstSeat], levels);
  run.isOverturned = proof.result.body.exitAt !== undefined;
  const winning = new Track(
    (page) => verifier.frames(proof, undefined, page),
    levels.map(({ winningLine }) => winningLine),
    framesPerPage,
  );
  if (isMatch(rules)) run.viewpoint = { seat: firstSeat, areExitsClosed };
  byId('winning-screen').hidden = areExitsClosed;
  const transport = new Transport(areExitsClosed ? [run] : [run, new Screen('winning', winning, levels)]);
  if (!isMatch(rules)) return;

  showChoices(byId('followed'), [...players.keys()].map(String), `${firstSeat}`, (seat) => [
    badgeOf(Number(seat)),
    nameOf(players[Number(seat)]),
  ]);
  onChoice(byId('followed'), (value) => {
    const seat = Number(value);
    Object.assign(run, { track: tracks[seat], viewpoint: { seat, areExitsClosed } });
    transport.refresh();
  });
}
