import { byId, setText } from '../dom.js';
import { clock } from '../wording.js';
import { showExitWait } from './exit_card.js';
import { showPrize } from './prize_meter.js';

/** @type {Record<string, string | undefined>} */
const CONNECTIONS = {
  connecting: 'Connecting',
  online: 'Online',
  elsewhere: 'Elsewhere',
};

const FEW_TURNS = 50;
/** A match's limit is far off at first, and shows only from here. */
const LAST_TICKS = 240;
const DIM_LIGHT = 5;

/** @param {import('../library.js').Connection['name']} status */
export function showConnection(status) {
  byId('connection').dataset.status = status in CONNECTIONS ? status : 'offline';
  setText('connection', CONNECTIONS[status] ?? 'Offline');
}

/**
 * What only some dungeons have.
 * @param {import('../library.js').Rules} rules
 * @param {import('../library.js').View} [view]
 */
function showExtras({ tickLimit = Infinity }, view) {
  const ticksLeft = view ? tickLimit - view.turn : Infinity;
  const turnsLeft = Math.min(view?.turnsLeft ?? Infinity, ticksLeft <= LAST_TICKS ? ticksLeft : Infinity);
  byId('score-chip').hidden = !view?.loot && !view?.player.score;
  setText('score', `${view?.player.score ?? 0}`);
  byId('turns-chip').hidden = turnsLeft === Infinity;
  byId('turns-chip').classList.toggle('urgent', turnsLeft <= FEW_TURNS);
  setText('turns', `${turnsLeft}`);
  byId('light-chip').hidden = (view?.light ?? Infinity) > DIM_LIGHT;
  setText('light', `${view?.light}`);
  byId('hidden-chip').hidden = !view?.player.hidden;
}

/**
 * @param {import('../library.js').Rules} rules
 * @param {import('../library.js').Game} [game] Without one, it shows what a game would start with.
 */
export function showFigures(rules, game) {
  const standings = game?.standings ?? [];
  // A seat that returns when it is out has no view.
  const own = standings.at(game?.seat ?? 0);
  const hasTreasure = game?.view?.player.hasTreasure ?? own?.treasure ?? false;
  const depth = game?.view?.depth ?? own?.depth ?? 1;
  setText('level', `${depth} / ${rules.maxDepth}`);
  byId('treasure').classList.toggle('held', hasTreasure);
  const whereabouts = standings.some(({ treasure }) => treasure)
    ? 'Gone'
    : depth === rules.maxDepth
      ? 'Here'
      : 'Below';
  setText('treasure-state', hasTreasure ? 'Taken' : whereabouts);

  showPrize(rules, game);
  showExitWait(game);
  showExtras(rules, game?.view);

  const playedMs = game?.playedMs ?? 0;
  const hasBlock = rules.blockSource !== 'none';
  setText('played', clock(playedMs));
  setText('block', hasBlock ? `of ~${clock(rules.blockTimeMs)}` : '');
  const block = game?.racedHeight === undefined ? 'block' : `#${game.racedHeight}`;
  const network = game?.gameProof.body.startBlock?.network;
  const chain = network ? `Test ${rules.chain}` : rules.chain;
  setText('clock-name', hasBlock ? `${chain} ${block}` : 'No deadline');
  const fuse = byId('fuse', HTMLProgressElement);
  fuse.value = hasBlock ? playedMs / rules.blockTimeMs : 0;
  fuse.classList.toggle('overdue', fuse.value >= 1);
}
