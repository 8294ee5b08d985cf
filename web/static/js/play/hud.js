import { byId, setText } from '../dom.js';
import { clock, multiplier } from '../wording.js';

/** @type {Record<import('./link.js').LinkStatus, string>} */
const CONNECTIONS = {
  connecting: 'Connecting',
  online: 'Online',
  offline: 'Offline',
  elsewhere: 'Elsewhere',
};

/** @param {import('./link.js').LinkStatus} status */
export function showConnection(status) {
  byId('connection').dataset.status = status;
  setText('connection', CONNECTIONS[status]);
}

/**
 * @param {import('../protocol.js').Rules} rules
 * @param {import('./game.js').Game} [game] Without one, it shows what a game would start with.
 */
export function showStanding(rules, game) {
  const hasTreasure = game?.view.player.hasTreasure ?? false;
  const depth = game?.view.depth ?? 1;
  setText('level', `${depth} / ${rules.maxDepth}`);
  byId('treasure').classList.toggle('held', hasTreasure);
  setText('treasure-state', hasTreasure ? 'Taken' : depth === rules.maxDepth ? 'Here' : 'Below');
  setText('stake', multiplier(hasTreasure ? rules.treasureMultiplierMilli : rules.escapeMultiplierMilli));

  const playedMs = game ? (game.durationMs ?? Date.now() - game.terms.startedAt) : 0;
  const hasBlock = rules.blockSource !== 'none';
  setText('played', clock(playedMs));
  setText('block', hasBlock ? `of ~${clock(rules.blockTimeMs)}` : '');
  setText('clock-name', hasBlock ? `${rules.chain} block` : 'No deadline');
  const fuse = byId('fuse', HTMLProgressElement);
  fuse.value = hasBlock ? playedMs / rules.blockTimeMs : 0;
  fuse.classList.toggle('overdue', fuse.value >= 1);
}
