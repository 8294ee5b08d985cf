// The checks that need no game rule. Each says what it found to be so, or throws what is wrong.

import { causeOf, counted } from '../wording.js';
import { CannotCheck, canonical, hasWebCrypto, hashOf, hmacSha256, isSignedBy, sha256 } from './crypto.js';
import { Doubt, checkMoves, checkSeed, checkShown } from './record_checks.js';

/** @import {GameProof, Level, Offer, Proof, RecordEntry, Result} from '../protocol.js' */
/** @typedef {{name: string, status: 'passed' | 'failed' | 'doubtful' | 'skipped', detail: string}} Check */
/** @typedef {{level: Level, moves: string | null}} Shown A map, and the moves drawn on it. */
/** @typedef {{offer: Offer, gameProof?: GameProof, result?: Result}} Statements Those that there are so far. */

/** @param {Statements} statements */
async function checkSignatures({ offer, gameProof, result }) {
  const signed = Object.entries({ offer, gameProof, result }).filter(([, statement]) => statement);
  for (const [kind, statement] of signed) {
    if (statement?.body.kind !== kind || !(await isSignedBy(statement, offer.body.serverKey))) {
      throw new Error(`the ${kind} isn’t signed by the server’s key, or was changed`);
    }
  }
  return `${counted(signed.length, 'statement')} signed by the server’s key`;
}

/** @param {Statements & {gameProof: GameProof}} statements */
async function checkLinks({ offer, gameProof, result }) {
  const { gameId } = offer.body;
  if (gameProof.body.gameId !== gameId || gameProof.body.offerHash !== (await hashOf(offer))) {
    throw new Error('the levels were promised for another offer');
  }
  if (result && (result.body.gameId !== gameId || result.body.gameProofHash !== (await hashOf(gameProof)))) {
    throw new Error('the result belongs to another promise of levels');
  }
  return 'each statement names the one before it';
}

/** @param {Statements & {gameProof: GameProof}} statements */
function checkManifest({ offer, gameProof }) {
  const { layoutFingerprints: layouts, layoutFingerprint: first } = gameProof.body;
  const inOrder = layouts.every(({ depth }, index) => depth === index + 1);
  if (layouts.length !== offer.body.rules.maxDepth || !inOrder || first !== layouts[0].fingerprint) {
    throw new Error('the server didn’t fingerprint each level exactly once');
  }
  return `${counted(layouts.length, 'level')} fingerprinted before play`;
}

/** @param {Proof} proof */
async function checkCommitment({ offer, result }) {
  const { serverSeed } = result.body;
  if (!/^[0-9a-f]{64}$/.test(serverSeed) || (await sha256(serverSeed)) !== offer.body.commitment) {
    throw new Error('the server revealed another seed than it committed to');
  }
  return 'the revealed seed is the one that the server committed to';
}

/**
 * @param {Proof} proof
 * @param {Shown[]} levels
 */
async function checkMaps({ gameProof, result }, levels) {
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
  if (levels.map(({ moves }) => moves ?? '').join('') !== result.body.seats[0].moves) {
    throw new Error('the path drawn on the maps isn’t the signed moves');
  }
  return 'the maps on this page have the signed fingerprints, and its path the signed moves';
}

/**
 * A statement so broken that a check trips over it fails that check. Without WebCrypto nothing runs: the rest
 * would only compare words that nobody is known to have signed.
 * @param {Record<string, (() => string | Promise<string>) | undefined>} checks
 * @returns {Promise<Check[]>}
 */
async function runAll(checks) {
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

/** @param {Offer} offer */
export function checkOffer(offer) {
  return runAll({ Signatures: () => checkSignatures({ offer }) });
}

/**
 * @param {{offer: Offer, gameProof: GameProof}} statements
 * @param {RecordEntry[]} record
 */
export function checkStart(statements, record) {
  return runAll({
    Signatures: () => checkSignatures(statements),
    Links: () => checkLinks(statements),
    Manifest: () => checkManifest(statements),
    'Your seed': () => checkSeed(statements.gameProof, record),
  });
}

/**
 * @param {Proof} proof
 * @param {RecordEntry[]} record Empty for someone else's game.
 * @param {Shown[]} [levels] The maps that a page is about to show.
 */
export function checkProof(proof, record, levels) {
  const isOwn = record.length > 0 || undefined;
  return runAll({
    Signatures: () => checkSignatures(proof),
    Links: () => {
      checkShown(proof, record);
      return checkLinks(proof);
    },
    Commitment: () => checkCommitment(proof),
    Manifest: () => checkManifest(proof),
    Maps: levels && (() => checkMaps(proof, levels)),
    'Your seed': isOwn && (() => checkSeed(proof.gameProof, record)),
    'Your moves': isOwn && (() => checkMoves(proof, record)),
  });
}

/** @param {Check[]} checks */
export function firstFailure(checks) {
  return checks.find((check) => check.status === 'failed');
}
