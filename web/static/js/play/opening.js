// From an offer to the seed's reveal. The server learns a seed only once it has signed a roster with its seal.

import { checkStatements, firstFailure } from '../fair/checks.js';
import { hasWebCrypto, sealOf } from '../fair/crypto.js';
import { recall } from '../memory.js';
import * as journal from './journal.js';

/** @import {Offer, RosterMessage} from '../protocol.js' */
/** @import {Channel} from './channel.js' */

/** @param {import('../fair/checks.js').Check[]} checks */
function refuseOnFailure(checks) {
  const failure = firstFailure(checks);
  if (failure) throw new Error(`No game was started: ${failure.detail}.`);
}

/** @param {Offer} offer */
export async function insistOnSigned(offer) {
  refuseOnFailure(await checkStatements({ offer }));
}

/**
 * Without WebCrypto there is no hash to seal with, so the seed goes as it is.
 * @param {Channel} channel
 * @param {{offer: Offer, at: number}} offered
 * @param {string} clientSeed
 */
export async function accept(channel, { offer, at }, clientSeed) {
  const { gameId, rules } = offer.body;
  journal.openWith(offer, at, clientSeed);
  if (!hasWebCrypto()) return channel.noteAndSend({ type: 'start', gameId, clientSeed });
  const seedHash = await sealOf(offer, channel.welcome?.playerId ?? '', clientSeed);
  return channel.noteAndSend({ type: 'seal', gameId, seedHash }, rules.revealMs);
}

/**
 * Throws, and keeps the seed, unless the roster is sound.
 * @param {Channel} channel
 * @param {RosterMessage} message
 * @param {number} at
 * @returns {Promise<boolean>} Whether this browser had the seed.
 */
export async function reveal(channel, message, at) {
  const { roster, seat } = message;
  const { offer, record } = await journal.noteStatement(message, roster.body.gameId, at);
  refuseOnFailure(await checkStatements({ offer, roster }, record));
  if (roster.body.seats[seat]?.playerId !== channel.welcome?.playerId)
    throw new Error('No game was started: the roster gives your seat to another player.');
  const clientSeed = recall('liveSeed');
  if (clientSeed === undefined) return false;
  const { gameId, rules } = offer.body;
  await channel.noteAndSend({ type: 'start', gameId, clientSeed }, rules.revealMs);
  return true;
}
