// The checks that need no game rule. Each says what it found to be so, or throws what is wrong.

import { isMatch } from '../protocol.js';
import { causeOf, counted } from '../wording.js';
import { CannotCheck, canonical, hasWebCrypto, hashOf, hmacSha256, isSignedBy, sha256 } from './crypto.js';
import { checkReceipts } from './receipt_checks.js';
import { receivedIn } from './record.js';
import { Doubt, checkMoves, checkSeed, checkShown } from './record_checks.js';
import { checkSeals } from './seal_checks.js';

/** @import {GameProof, Level, Offer, RecordEntry, Result, Roster} from '../protocol.js' */
/** @typedef {{name: string, status: 'passed' | 'failed' | 'doubtful' | 'skipped', detail: string}} Check */
/** @typedef {{level: Level, seatMoves: (string | null)[]}} Shown A map, and the moves drawn on it. */
/** @typedef {{offer: Offer, roster?: Roster, gameProof?: GameProof, result?: Result}} Statements Those that there are so far. */

/** @param {Statements} statements */
async function checkSignatures({ offer, roster, gameProof, result }) {
  const signed = Object.entries({ offer, roster, gameProof, result }).filter(([, statement]) => statement);
  for (const [kind, statement] of signed) {
    if (statement?.body.kind !== kind || !(await isSignedBy(statement, offer.body.serverKey))) {
      throw new Error(`the ${kind} isn’t signed by the server’s key, or was changed`);
    }
  }
  return `${counted(signed.length, 'statement')} signed by the server’s key`;
}

/**
 * @param {Statements} statements
 * @param {RecordEntry[]} record
 */
async function checkLinks(statements, record) {
  checkShown(statements, record);
  const { offer, roster, gameProof, result } = statements;
  const [offerHash, rosterHash, gameProofHash] = await Promise.all(
    [offer, roster, gameProof].map((statement) => statement && hashOf(statement)),
  );
  const { gameId } = offer.body;
  if (roster && (roster.body.gameId !== gameId || roster.body.offerHash !== offerHash)) {
    throw new Error('the roster was made for another offer');
  }
  if (gameProof && (gameProof.body.gameId !== gameId || gameProof.body.offerHash !== offerHash)) {
    throw new Error('the levels were promised for another offer');
  }
  if (gameProof && gameProof.body.rosterHash !== rosterHash) {
    throw new Error('the levels were promised for another roster');
  }
  if (result && (result.body.gameId !== gameId || result.body.gameProofHash !== gameProofHash)) {
    throw new Error('the result belongs to another promise of levels');
  }
  if (result && !gameProof) {
    if (result.body.rosterHash !== rosterHash) throw new Error('the result belongs to another roster');
    if (result.body.seats.some(({ outcome }) => outcome !== 'void'))
      throw new Error('a game that never began has an outcome');
  }
  return 'each statement names the one before it';
}

/**
 * @param {Offer} offer
 * @param {GameProof} gameProof
 */
function checkManifest(offer, gameProof) {
  const { layoutFingerprints: layouts, layoutFingerprint: first } = gameProof.body;
  const inOrder = layouts.every(({ depth }, index) => depth === index + 1);
  if (layouts.length !== offer.body.rules.maxDepth || !inOrder || first !== layouts[0].fingerprint) {
    throw new Error('the server didn’t fingerprint each level exactly once');
  }
  return `${counted(layouts.length, 'level')} fingerprinted before play`;
}

/**
 * @param {Offer} offer
 * @param {Result} result
 */
async function checkCommitment(offer, result) {
  const { serverSeed } = result.body;
  if (!/^[0-9a-f]{64}$/.test(serverSeed) || (await sha256(serverSeed)) !== offer.body.commitment) {
    throw new Error('the server revealed another seed than it committed to');
  }
  return 'the revealed seed is the one that the server committed to';
}

/**
 * @param {GameProof} gameProof
 * @param {Result} result
 * @param {Shown[]} levels
 */
async function checkMaps(gameProof, result, levels) {
  const { seats, layoutFingerprints } = gameProof.body;
  const masterSeed = await hmacSha256(
    result.body.serverSeed,
    seats.map((seat) => seat.clientSeed).join('\n'),
  );
  for (const { depth, fingerprint } of layoutFingerprints) {
    const levelSeed = depth === 1 ? masterSeed : `${masterSeed}:L${depth}`;
    if (
      (await sha256(`fairdelve/layout/v1\n${levelSeed}\n${canonical(levels[depth - 1]?.level)}`)) !==
      fingerprint
    ) {
      throw new Error(`the map shown for level ${depth} isn’t the one that was fingerprinted`);
    }
  }
  /** @type {(seat: number) => string} */
  const drawnFor = (seat) => levels.map(({ seatMoves }) => seatMoves[seat] ?? '').join('');
  if (result.body.seats.some(({ moves }, seat) => moves !== drawnFor(seat))) {
    throw new Error('the path drawn on the maps isn’t the signed moves');
  }
  return 'the maps on this page have the signed fingerprints, and its path the signed moves';
}

/**
 * A statement so broken that a check trips over it fails that check. Without WebCrypto nothing runs: the rest
 * would only compare words that nobody is known to have signed.
 * @param {Record<string, (() => string | Promise<string>) | false | undefined>} checks
 * @returns {Promise<Check[]>}
 */
export async function runAll(checks) {
  /** @type {Check[]} */
  const outcomes = [];
  if (!hasWebCrypto()) return outcomes;
  for (const [name, check] of Object.entries(checks)) {
    try {
      if (check) outcomes.push({ name, status: 'passed', detail: await check() });
    } catch (error) {
      const status =
        error instanceof CannotCheck ? 'skipped' : error instanceof Doubt ? 'doubtful' : 'failed';
      outcomes.push({ name, status, detail: causeOf(error) });
    }
  }
  return outcomes;
}

/**
 * Every check that the statements so far allow.
 * @param {Statements} statements
 * @param {RecordEntry[]} [record] Empty for someone else's game.
 * @param {Shown[]} [levels] The maps that a page is about to show.
 */
export function checkStatements(statements, record = [], levels = undefined) {
  const { offer, roster, gameProof, result } = statements;
  const isOwn = record.length > 0;
  const needsRoster = gameProof ? isMatch(offer.body.rules) : result;
  const receipts = receivedIn(record, 'receipt').map(({ receipt }) => receipt);
  return runAll({
    Signatures: () => checkSignatures(statements),
    // Before the rest: of all that a record can show, only this convinces someone else.
    Receipts: receipts.length > 0 && result && (() => checkReceipts(offer, result, receipts)),
    Links: (roster ?? gameProof ?? result) && (() => checkLinks(statements, record)),
    Commitment: result && (() => checkCommitment(offer, result)),
    Manifest: gameProof && (() => checkManifest(offer, gameProof)),
    Maps: gameProof && result && levels && (() => checkMaps(gameProof, result, levels)),
    'Your seed': isOwn && gameProof && (() => checkSeed(offer, gameProof, record)),
    Seals: (roster ?? needsRoster) && (() => checkSeals(statements, record)),
    'Your moves': isOwn && gameProof && result && (() => checkMoves(offer, result, record)),
  });
}

/** @param {Check[]} checks */
export function firstFailure(checks) {
  return checks.find((check) => check.status === 'failed');
}
