import { bytesToHex, randomBytes } from '@noble/hashes/utils';
import { INCOMPLETE_RECORD, checksIn, complaintIn } from './checks.js';
import { NotLoaded, TryLater, Unfair } from './errors.js';
import { hasBegun, receivedIn } from './record.js';

/** @import {GameProof, Offer, Roster} from './shapes.js' */

const UP_TO_THE_START = ['fairness_offer', 'bet_ready', 'seal', 'roster', 'start'];
const RETRY_MS = 1000;

/** 128 random bits, which also make a room's code. */
export function randomSeed() {
  return bytesToHex(randomBytes(16));
}

/** Has the verifier check a game's statements as they come. */
export class Opening {
  #parts;
  #playerId;
  #onNotice;

  /**
   * @param {import('./parts.js').Parts} parts
   * @param {Offer} offer
   * @param {string} playerId
   * @param {(text: string) => void} onNotice
   */
  constructor(parts, offer, playerId, onNotice) {
    this.#parts = parts;
    this.offer = offer;
    this.gameId = offer.body.gameId;
    this.#playerId = playerId;
    this.#onNotice = onNotice;
  }

  /**
   * Gives the seal of a seed. Throws `Unfair` unless the offer is sound.
   * @param {string} clientSeed
   * @param {() => boolean} isWanted It waits for the verifier only as long as this holds.
   */
  async seal(clientSeed, isWanted) {
    if (hasBegun(await this.#parts.journal.recordOf(this.gameId)))
      throw new Unfair('No game was started. The server offered one that you have played already.');
    const { checks, seedHash = '' } = await this.#ask({ offer: this.offer }, isWanted, clientSeed);
    this.#insistOn(checksIn({ checks }));
    return seedHash;
  }

  /**
   * Throws `Unfair` unless the roster binds the server, so that it may learn the seed.
   * @param {Roster} roster
   * @param {() => boolean} isWanted
   */
  async insistOnRoster(roster, isWanted) {
    this.#insistOn(await this.check({ roster }, isWanted));
  }

  /**
   * Holds the statements to each other and to the record.
   * @param {{roster?: Roster, gameProof?: GameProof}} statements
   * @param {() => boolean} isWanted
   * @returns {Promise<import('./checks.js').Check[]>}
   */
  async check({ roster, gameProof }, isWanted) {
    const { journal } = this.#parts;
    const { record: whole, isIncomplete } = await journal.read(this.gameId);
    // Another tab may have started the game while this one's roster was on its way.
    const types = !gameProof && journal.mayBeOutdated ? UP_TO_THE_START : [...UP_TO_THE_START, 'game_start'];
    const record = whole.filter(({ sent, received }) => types.includes((sent ?? received)?.type ?? ''));
    roster ??= receivedIn(record, 'roster').at(0)?.roster;
    const checks = checksIn(await this.#ask({ offer: this.offer, roster, gameProof, record }, isWanted));
    if (gameProof && receivedIn(whole, 'game_over').length > 0 && !journal.mayBeOutdated)
      return [
        ...checks,
        { name: 'Game', status: 'failed', detail: 'the server started a game that has ended' },
      ];
    if (!isIncomplete) return checks;
    return checks.map((check) => (check.name === 'Record' ? INCOMPLETE_RECORD : check));
  }

  /** @param {import('./checks.js').Check[]} checks */
  #insistOn(checks) {
    const complaint = complaintIn(checks);
    if (complaint) throw new Unfair(`No game was started. ${complaint}`);
  }

  /**
   * @param {Parameters<import('./verifier/verifier.js').Verifier['opening']>[0]} statements
   * @param {() => boolean} isWanted
   * @param {string} [clientSeed]
   */
  async #ask(statements, isWanted, clientSeed) {
    const { verifier, pin } = this.#parts;
    for (;;) {
      try {
        return await verifier.opening(statements, { server: pin.keys, playerId: this.#playerId, clientSeed });
      } catch (error) {
        // Only a download is worth waiting for.
        if (!(error instanceof NotLoaded && error.cause instanceof TryLater && isWanted())) throw error;
        this.#onNotice('The verifier can’t be loaded, and no game starts unchecked. Trying again…');
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}
