// The page of one game. Only its proof and its players' names come from the server.

import { gameIdOfPage, ownServer, watchAddress } from '../api.js';
import { byId, setText } from '../dom.js';
import { downloadProof } from '../fair/download.js';
import { verifier } from '../fair/served_verifier.js';
import { Archive, NoVerdict, NotLoaded, PinnedKey, StillLive, TryLater, causeOf } from '../library.js';
import { store } from '../memory.js';
import { showNavigation } from '../navigation.js';
import { linkTo } from '../people.js';
import { sentence } from '../wording.js';
import { showGame } from './game_page.js';

/** @import {Person, ServerKeys} from '../library.js' */

const LOOK_AGAIN_MS = 2000;
const gameId = gameIdOfPage();
const api = ownServer();
const archive = new Archive(api, store, verifier);
let wasLive = false;

async function show() {
  const proof = await api.proof(gameId);
  /** @type {[ServerKeys, Person[] | undefined]} */
  const [{ serverKey, formerKeys }, named] = await Promise.all([api.json('/api/info'), api.players(gameId)]);
  const server = { serverKey, formerKeys };
  const verdict = await archive.verify(gameId, proof, { server });
  const key = verdict.report.serverKey;
  byId('other-key').hidden = new PinnedKey(store).isKnown(key, server);
  byId('download').onclick = async () =>
    byId('command').replaceChildren(await downloadProof(archive, { gameId, proof, key }));
  byId('waiting').hidden = true;
  showGame(verifier, verdict, verdict.checks, { named, tagOf: linkTo });
}

async function load() {
  byId('retry').hidden = true;
  try {
    await show();
  } catch (error) {
    // A server that restarts in mid-game is waited for too.
    wasLive = error instanceof StillLive || (wasLive && error instanceof TryLater);
    const cause = error instanceof NoVerdict ? sentence(`no verdict: ${error.message}`) : causeOf(error);
    setText('loading', wasLive ? `${cause} Its verdict will show here when it ends.` : cause);
    byId('watch-live').hidden = !wasLive;
    byId('retry').hidden = wasLive || !(error instanceof TryLater || error instanceof NotLoaded);
    if (wasLive) setTimeout(load, LOOK_AGAIN_MS);
  }
}

showNavigation();
byId('watch-live', HTMLAnchorElement).href = watchAddress(gameId);
byId('retry').onclick = () => {
  setText('loading', 'Loading the game…');
  void load();
};
verifier.prepare();
void load();
