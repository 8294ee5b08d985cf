// The page of one finished game: its verdict, its maps and its replay.

import { fetchJson, fetchProof } from '../api.js';
import { byId, code, setFacts, setText } from '../dom.js';
import { paintIcons } from '../draw/atlas.js';
import { recordOf } from '../fair/archive.js';
import { checkList, verdictOn } from '../fair/check_list.js';
import { checkProof, firstFailure } from '../fair/checks.js';
import { downloadProof } from '../fair/download.js';
import { recall } from '../memory.js';
import { causeOf, multiplier, sentence, storyOf } from '../wording.js';
import { showGallery } from './gallery.js';
import { Screen } from './screen.js';
import { Track } from './track.js';
import { Transport } from './transport.js';

/** @import {Proof} from '../protocol.js' */
/** @import {Check} from '../fair/checks.js' */

/**
 * @typedef {object} Replay
 * @property {{valid: boolean, checks: {name: string, ok: boolean, detail: string}[]}} report
 * @property {import('./track.js').ReplayLevel[]} levels
 * @property {number} framesPerPage
 */

/**
 * @param {Proof} proof
 * @param {Replay} replay
 */
function showStory(proof, { levels }) {
  const { offer, gameProof, result } = proof;
  const { headline, why, figures } = storyOf(
    proof,
    levels.some(({ level, moves }) => moves && moves.length === level.turnLimit),
  );
  const when = new Date(gameProof.body.startedAt).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  byId('game').dataset.outcome = result.body.seats[0].outcome;
  setText('headline', headline);
  setText('why', why);
  setText('prize', multiplier(result.body.seats[0].multiplierMilli));
  setText('figures', `${figures} · ${when}`);
  setFacts(byId('facts'), [
    ['Game', code(offer.body.gameId)],
    ['Server key', code(offer.body.serverKey)],
    ['Commitment', code(offer.body.commitment)],
    ['Server seed', code(result.body.serverSeed)],
    ['Player’s seed', code(gameProof.body.seats[0].clientSeed)],
  ]);
}

/**
 * @param {string} gameId
 * @param {Proof} proof
 * @param {Replay} replay
 */
async function showVerdict(gameId, proof, { report, levels }) {
  const maps = report.valid ? levels : undefined;
  const ours = await checkProof(proof, await recordOf(gameId), maps);
  /** @type {Check[]} */
  const theirs = report.checks.map(({ name, ok, detail }) => ({
    name: sentence(name).slice(0, -1),
    status: ok ? 'passed' : 'failed',
    detail,
  }));
  byId('verdict').replaceChildren(verdictOn(firstFailure(theirs) ? theirs : ours));
  byId('browser-checks').replaceChildren(ours.length > 0 ? checkList(ours) : verdictOn(ours));
  byId('server-checks').replaceChildren(checkList(theirs));
}

/**
 * @param {string} address
 * @param {Replay} replay
 */
function showReplay(address, { levels, framesPerPage }) {
  const played = levels.flatMap(({ moves }) => (moves === null ? [] : [moves]));
  const winning = levels.map(({ winningLine }) => winningLine);
  return new Transport([
    new Screen('run', new Track(`${address}/run`, played, framesPerPage), levels),
    new Screen('winning', new Track(`${address}/winning`, winning, framesPerPage), levels),
  ]);
}

async function load() {
  const gameId = decodeURIComponent(location.pathname.slice('/verify/'.length));
  const address = `/api/replay/${encodeURIComponent(gameId)}`;
  /** @type {[Proof, Replay]} */
  const [proof, replay] = await Promise.all([fetchProof(gameId), fetchJson(address)]);
  if (proof.offer.body.gameId !== gameId) throw new Error('The server sent the proof of another game.');

  const key = proof.offer.body.serverKey;
  byId('other-key').hidden = (recall('serverKey') ?? key) === key;
  byId('download').onclick = async () =>
    byId('command').replaceChildren(await downloadProof(gameId, proof, key));
  showStory(proof, replay);
  await showVerdict(gameId, proof, replay);
  showGallery(replay.levels);
  byId('replay').hidden = !replay.report.valid;
  if (replay.report.valid) showReplay(address, replay);
  byId('game').hidden = false;
  byId('loading').hidden = true;
}

paintIcons();
load().catch((error) => setText('loading', causeOf(error)));
