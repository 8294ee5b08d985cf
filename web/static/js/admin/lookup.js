// Shows what the page's address names: `#player=ID`, `#game=ID`, `#bet=ID`, or with `#find=ID` all that have that id.

import { byId, setText } from '../dom.js';
import { showBet } from './bets.js';
import { showGame } from './game.js';
import { addressOf } from './parts.js';
import { fetchPlayer, showPlayer } from './player.js';
import { closeReplay } from './replay.js';
import { ask, ifKnown } from './requests.js';

/** @import {Bet, GameFile} from './shapes.js' */

const VIEWS = ['player-view', 'game-view', 'bet-view', 'no-record'];

/** Only the latest look-up counts, so a slow answer can't land in another's place. */
let lookUpsBegun = 0;
let isSettled = false;

/** Nothing for the overview. */
export function wanted() {
  const [[kind, id] = []] = new URLSearchParams(location.hash.slice(1));
  return id && ['find', 'player', 'game', 'bet'].includes(kind ?? '') ? { kind, id } : undefined;
}

/** Has the next `showRecords` ask again. */
export function outdateRecords() {
  lookUpsBegun++;
  isSettled = false;
}

export function closeRecords() {
  outdateRecords();
  closeReplay();
  for (const view of VIEWS) byId(view).hidden = true;
}

/** Asks again only for what is live, or has failed. */
export async function showRecords() {
  const target = wanted();
  if (!target || isSettled) return;
  const { kind, id } = target;
  const number = ++lookUpsBegun;
  /** @type {<File>(its: string, fetchIt: () => Promise<File>) => Promise<File | undefined> | undefined} */
  const ifWanted = (its, fetchIt) => (kind === its || kind === 'find' ? ifKnown(fetchIt()) : undefined);
  const [player, game, bet] = await Promise.all([
    ifWanted('player', () => fetchPlayer(id)),
    ifWanted('game', () => /** @type {Promise<GameFile>} */ (ask(`games/${encodeURIComponent(id)}`))),
    ifWanted('bet', () => /** @type {Promise<Bet>} */ (ask(`bets/${encodeURIComponent(id)}`))),
  ]);
  if (number !== lookUpsBegun) return;
  isSettled = game?.state !== 'live' && bet?.state !== 'live';

  const hasPlayer = player !== undefined || kind === 'player';
  byId('player-view').hidden = !hasPlayer;
  byId('game-view').hidden = !game;
  byId('bet-view').hidden = !bet;
  byId('no-record').hidden = Boolean(hasPlayer || game || bet);
  if (hasPlayer) showPlayer(id, player);
  if (game) showGame(game);
  if (bet) showBet(bet);
  setText('unknown-id', id);
  byId('as-player', HTMLAnchorElement).href = addressOf('player', id);
}
