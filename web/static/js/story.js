// What happened in a finished game, and why.

import { generatorNamed, modeNamed } from './catalog.js';
import { durationOf, isMatch, timeAtRisk } from './library.js';
import { costOfCatch } from './payout_words.js';
import { hasPot, rises } from './payouts.js';
import { clock, clockInTenths, counted, money, multiplier, ordinal, seconds } from './wording.js';

/** @import {Proof, Rules, Seat} from './library.js' */
/** @typedef {{taker?: number, deed: string}} Pot Who took it and why. The teller's own seat is no `taker`. */

/**
 * @typedef {object} Story
 * @property {string} headline
 * @property {number} [winner] The seat whose name goes before the headline.
 * @property {string} why
 * @property {Pot} [pot]
 * @property {string} figures
 * @property {string} prize
 * @property {string} payout The stake and what it paid.
 * @property {boolean} isWon
 */

/** @type {Record<string, string>} */
export const VOID_REASONS = {
  server_down: 'The server was down or out of touch around when the block landed',
  store_unavailable: 'The server couldn’t store moves around when the block landed',
  daemon_silent: 'The server lost sight of the chain for too long',
  level_mismatch: 'The server failed to deal the level that it had promised',
};

/** @type {Record<string, string>} */
export const CANCEL_REASONS = {
  missing_reveal: 'A sealed seed wasn’t revealed in time',
  server_down: 'The server restarted before the game began',
  store_unavailable: 'The server couldn’t store the start',
};

/** @type {Record<string, string>} By the result's `wonBy`. */
const WAYS_TO_WIN = {
  points: 'with the highest score',
  escape: 'by getting out first',
  survival: 'by staying in play the longest',
  depth: 'by being the deepest at the end',
  nearness: 'by being the nearest to the exit at the end',
  draw: 'by a draw: the leaders were level in everything, so the seeds broke the tie',
};

/** @param {Proof} proof */
function blockOf({ offer, result }) {
  const { chain } = offer.body.rules;
  const { endBlock } = result.body;
  return endBlock ? `${chain} block ${endBlock.height}` : `The next ${chain} block`;
}

/**
 * @param {Proof} proof
 * @returns {[string, string]}
 */
function voidTale({ gameProof, result }) {
  const cause = (gameProof ? VOID_REASONS : CANCEL_REASONS)[result.body.reason ?? ''] ?? 'The server failed';
  const exit = result.body.exitAt
    ? ' The last move was still in its exit delay, so its ending doesn’t count.'
    : '';
  return [gameProof ? 'Void' : 'Cancelled', `${cause}, so nothing is lost.${exit}`];
}

/**
 * @param {Proof} proof
 * @param {number} exitAt
 * @returns {[string, string]}
 */
function overturnedTale(proof, exitAt) {
  const { exitDelayMs = 0 } = proof.offer.body.rules;
  return [
    'Overturned',
    `${blockOf(proof)} landed ${seconds(proof.result.body.endedAt - exitAt)} after the last move. ` +
      `An ending must outlast ${seconds(exitDelayMs)}, since a player could hear of a block before the server does.`,
  ];
}

/**
 * @param {Proof} proof
 * @param {boolean} ranOutOfTurns
 * @returns {[string, string]}
 */
function soloTale(proof, ranOutOfTurns) {
  const { rules } = proof.offer.body;
  const { seats, exitAt } = proof.result.body;
  if (exitAt) return overturnedTale(proof, exitAt);
  const [seat] = seats;
  const refund = seat.multiplierMilli > 0 ? ` A catch ${costOfCatch(rules)}.` : '';
  const where = `on level ${seat.depth} of ${rules.maxDepth}`;
  const hasBlock = rules.blockSource !== 'none';
  /** @type {Record<string, [string, string]>} */
  const tales = {
    escaped: [
      seat.treasure ? 'Escaped with the treasure' : 'Escaped',
      `${counted(rules.maxDepth, 'level')} cleared${hasBlock ? ` before the next ${rules.chain} block` : ''}` +
        `${seat.treasure ? '' : ', but the treasure stayed behind'}.`,
    ],
    caught: ['Caught', `A monster reached the same tile ${where}.${refund}`],
    timeout:
      hasBlock && !ranOutOfTurns
        ? ['Out of time', `${blockOf(proof)} landed after ${clock(durationOf(proof))}, ${where}.`]
        : ['Out of turns', `The last turn passed ${where}.`],
    extracted: ['Out by a safe exit', `The run ended early ${where}, with the stake and the loot kept.`],
    forfeit: ['Forfeit', `The run was given up${hasBlock ? '' : ', or left idle,'} ${where}.`],
  };
  return tales[seat.outcome] ?? [seat.outcome, `The game ended ${where}.`];
}

/**
 * A pot is won whatever the outcome. Alone, a catch or a safe exit only gives something back.
 * @param {Rules} rules
 * @param {Seat} seat
 */
function hasWon(rules, { rank = 1, multiplierMilli, outcome }) {
  if (rank !== 1 || outcome === 'void') return false;
  return hasPot(rules) || (multiplierMilli > 0 && (isMatch(rules) || outcome === 'escaped'));
}

/**
 * Its seat, or -1.
 * @param {Proof} proof
 */
function winnerOf({ offer, result }) {
  return result.body.seats.findIndex((seat) => hasWon(offer.body.rules, seat));
}

/** @param {Proof} proof */
export function ticksOf({ result }) {
  return Math.max(...result.body.seats.map(({ moves }) => moves.length));
}

/** @param {Proof} proof */
function whyMatchEnded(proof) {
  const { rules } = proof.offer.body;
  const { seats, wonBy } = proof.result.body;
  const ticks = ticksOf(proof);
  if (seats.some(({ outcome, moves }) => outcome === 'timeout' && moves.length === ticks))
    return ticks === rules.tickLimit ? 'The last tick passed.' : 'Time ran out.';
  const { whyWon, whyLost } = modeNamed(rules.mode);
  if (seats.some(({ outcome }) => outcome === 'outlasted')) return whyWon;
  if (!hasPot(rules)) return winnerOf(proof) < 0 ? whyLost : whyWon;
  const isAimMet = wonBy === 'points' || seats.some(({ outcome }) => outcome === 'escaped');
  return isAimMet ? whyWon : 'Nobody was left in play.';
}

/**
 * @param {Proof} proof
 * @param {number} [ownSeat]
 * @returns {Pot | undefined}
 */
function potTale(proof, ownSeat) {
  const { rules } = proof.offer.body;
  const { seats, wonBy = '' } = proof.result.body;
  const taker = winnerOf(proof);
  if (!hasPot(rules) || taker < 0) return undefined;
  const way = Object.hasOwn(WAYS_TO_WIN, wonBy) ? ` ${WAYS_TO_WIN[wonBy]}` : '';
  const isLevelOnScore = way && modeNamed(rules.mode).keepsScore && wonBy !== 'points' && wonBy !== 'draw';
  return {
    taker: taker === ownSeat ? undefined : taker,
    deed: `took the pot of ${multiplier(seats[taker].multiplierMilli)}${way}${isLevelOnScore ? ', level on score' : ''}.`,
  };
}

/**
 * @param {Proof} proof
 * @param {Seat} [own]
 * @returns {Pick<Story, 'headline' | 'winner'>}
 */
function matchHeadline(proof, own) {
  const { rules } = proof.offer.body;
  const { seats } = proof.result.body;
  const winner = winnerOf(proof);
  if (modeNamed(rules.mode).isTeam) return { headline: winner < 0 ? 'The team lost' : 'The team won' };
  if (winner < 0) return { headline: 'Nobody won' };
  if (!own) return { headline: 'won', winner };
  return {
    headline: hasWon(rules, own) ? 'You won' : `You came ${ordinal(own.rank ?? 1)} of ${seats.length}`,
  };
}

/** @param {Proof} proof */
function soloFigures(proof) {
  const { seats, safeMs } = proof.result.body;
  const [{ moves, outcome, score }] = seats;
  const figures = [
    `${counted(moves.length, 'move')} in ${clock(durationOf(proof))}`,
    rises(proof.offer.body.rules) && outcome !== 'void' && `${clockInTenths(timeAtRisk(proof))} at risk`,
    safeMs && `${clockInTenths(safeMs)} of safe time`,
    score && `score ${score.toLocaleString('en')}`,
  ];
  return figures.filter(Boolean).join(' · ');
}

/**
 * @param {Proof} proof
 * @param {{seat?: number, ranOutOfTurns?: boolean}} [teller] Without a seat, a match is told as an onlooker saw it.
 *   A proof alone doesn't say which limit ended a solo game.
 * @returns {Story}
 */
export function storyOf(proof, { seat, ranOutOfTurns = false } = {}) {
  const { rules } = proof.offer.body;
  const { seats } = proof.result.body;
  const own = seat === undefined ? undefined : seats[seat];
  const hero = own ?? seats[winnerOf(proof)] ?? seats[0];
  const details = rules.mode
    ? [modeNamed(rules.mode).title, counted(seats.length, 'player'), clock(durationOf(proof))]
    : [soloFigures(proof)];
  const figures = [generatorNamed(rules.generator).title, ...details].join(' · ');
  const network = proof.gameProof?.body.startBlock?.network;
  const caveat = network ? ` · on the test network ${network}` : '';
  const bet = proof.roster?.body.seats[seats.indexOf(hero)]?.bet;
  const facts = {
    figures: proof.gameProof ? figures + caveat : 'No level was dealt',
    prize: multiplier(hero.multiplierMilli),
    payout:
      bet && hero.payout ? `Stake ${money(bet.amount, bet)} · pays ${money(hero.payout, bet)}` : 'Free play',
    isWon: hasWon(rules, hero),
  };
  if (hero.outcome !== 'void' && isMatch(rules))
    return { ...matchHeadline(proof, own), why: whyMatchEnded(proof), pot: potTale(proof, seat), ...facts };
  const [headline, why] = hero.outcome === 'void' ? voidTale(proof) : soloTale(proof, ranOutOfTurns);
  return { headline, why, ...facts };
}
