/** @import {Proof} from './protocol.js' */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} spanMs */
export function clock(spanMs) {
  const seconds = Math.max(0, Math.floor(spanMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} milli */
export function multiplier(milli) {
  return `×${milli / 1000}`;
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith('.') ? '' : '.'}`;
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @type {Record<string, string>} */
const VOID_REASONS = {
  server_down: 'The server was down when the block landed',
  store_unavailable: 'The server couldn’t store moves when the block landed',
  daemon_silent: 'The server lost sight of the chain for too long',
  level_mismatch: 'The server failed to deal the level that it had promised',
};

/**
 * What happened in a game, and why.
 * @param {Proof} proof
 * @param {boolean} [ranOutOfTurns] A proof alone doesn't say which limit ended it.
 * @returns {{headline: string, why: string, figures: string}}
 */
export function storyOf({ offer, gameProof, result }, ranOutOfTurns = false) {
  const { rules } = offer.body;
  const [seat] = result.body.seats;
  const time = clock(result.body.endedAt - gameProof.body.startedAt);
  const where = `on level ${seat.depth} of ${rules.maxDepth}`;
  const hasBlock = rules.blockSource !== 'none';
  const { endBlock } = result.body;
  const block = endBlock ? `${rules.chain} block ${endBlock.height}` : `The next ${rules.chain} block`;

  /** @type {Record<string, [string, string]>} */
  const stories = {
    escaped: [
      seat.treasure ? 'Escaped with the treasure' : 'Escaped',
      `${counted(rules.maxDepth, 'level')} cleared${hasBlock ? ` before the next ${rules.chain} block` : ''}` +
        `${seat.treasure ? '' : ', but the treasure stayed behind'}.`,
    ],
    caught: ['Caught', `A monster reached the same tile ${where}.`],
    timeout:
      hasBlock && !ranOutOfTurns
        ? ['Out of time', `${block} landed after ${time}, ${where}.`]
        : ['Out of turns', `The last turn passed ${where}.`],
    extracted: ['Out by a safe exit', `The run ended early ${where}, with the stake and the loot kept.`],
    forfeit: ['Forfeit', `The run was given up${hasBlock ? '' : ', or left idle,'} ${where}.`],
    void: ['Void', `${VOID_REASONS[result.body.reason ?? ''] ?? 'The server failed'}, so nothing is lost.`],
  };
  const [headline, why] = stories[seat.outcome] ?? [seat.outcome, `The game ended ${where}.`];
  const score = seat.score ? ` · score ${seat.score.toLocaleString('en')}` : '';
  return { headline, why, figures: `${counted(seat.moves.length, 'move')} in ${time}${score}` };
}
