import { INCOMPLETE_RECORD, checksIn, firstFailure } from './checks.js';
import { causeOf } from './errors.js';
import { readRecord } from './record.js';
import { statementsOf } from './statements.js';
import { SafeStore } from './stores/safe_store.js';
import { MOST_PROOF_BYTES } from './verifier/verifier.js';

/** @import {Check} from './checks.js' */
/** @import {Proof, RecordEntry} from './shapes.js' */
/** @import {SavedGame} from './stores/store.js' */
/** @import {Signer, Verdict, Verifier} from './verifier/verifier.js' */

/** @typedef {Verdict & {checks: Check[]}} GameVerdict */
/** @typedef {{text: string, record: 'included' | 'none' | 'tooLong' | 'incomplete'}} ProofText */

const LOG_WAIT_MS = 600;

/**
 * A proof's statements, with as much of the rest as a verifier will read. What the server adds never crowds out the
 * record.
 * @param {Proof} proof
 * @param {RecordEntry[]} entries
 * @param {Proof['log']} log
 * @returns {ProofText}
 */
function proofText(proof, entries, log) {
  const own = entries.length > 0 ? entries : undefined;
  const without = own ? 'tooLong' : 'none';
  for (const extras of [{ log, record: own }, { record: own }, { log }]) {
    const text = JSON.stringify({ ...statementsOf(proof), ...extras });
    if (new Blob([text]).size <= MOST_PROOF_BYTES)
      return { text, record: extras.record ? 'included' : without };
  }
  return { text: JSON.stringify(statementsOf(proof)), record: without };
}

/**
 * @param {unknown} error
 * @returns {Check[]}
 */
function noChecks(error) {
  return [{ name: 'Verifier', status: 'skipped', detail: causeOf(error) }];
}

/** Finished games: their proofs, the records that go with them, and their verdicts. */
export class Archive {
  #api;
  #store;
  #verifier;
  /** @type {WeakMap<SavedGame, Promise<GameVerdict>>} */
  #verdicts = new WeakMap();

  /**
   * @param {import('./api.js').Api} api
   * @param {import('./stores/store.js').Store} store
   * @param {Verifier} verifier
   */
  constructor(api, store, verifier) {
    this.#api = api;
    this.#store = SafeStore.of(store);
    this.#verifier = verifier;
  }

  /** Whether all that was played will outlast the program, as far as its store does. */
  get isAllStored() {
    return !this.#store.hasFailed;
  }

  /** Of every player, the latest first. */
  async games() {
    return (await this.#store.savedGames()).sort((a, b) => b.savedAt - a.savedAt);
  }

  /** @param {SavedGame} game */
  save(game) {
    return this.#store.saveGame(game);
  }

  /** @param {SavedGame} game */
  async delete(game) {
    await this.#verdicts.get(game)?.catch(() => undefined); // It would save the game again.
    await this.#store.deleteGame(game.gameId);
  }

  /**
   * Verifies any proof, with the store's record of that game if it has one. Throws `NoVerdict`.
   * @param {string} gameId The game that it should be the proof of.
   * @param {Proof} proof
   * @param {Signer} [signer]
   * @returns {Promise<GameVerdict>}
   */
  async verify(gameId, proof, signer) {
    const { text, record } = await this.#textOf(gameId, proof, proof.log);
    const verdict = await this.#verifier.verify(text, signer);
    const checks = checksIn(verdict.report);
    if (record === 'tooLong')
      checks.push({ name: 'Record', status: 'skipped', detail: 'it is too long to verify' });
    if (record === 'incomplete') checks.push(INCOMPLETE_RECORD);
    if (verdict.report.gameId === gameId) return { ...verdict, checks };
    checks.push({ name: 'Game', status: 'failed', detail: 'the server sent the proof of another game' });
    return { ...verdict, report: { ...verdict.report, valid: false }, checks };
  }

  /**
   * The same, where having no verdict is one more thing to show.
   * @param {Parameters<Archive['verify']>} game
   */
  check(...game) {
    return this.verify(...game).then(({ checks }) => checks, noChecks);
  }

  /**
   * Verifies a saved game, and saves its checks with it. Throws `NoVerdict`.
   * @param {SavedGame} game
   * @returns {Promise<GameVerdict>}
   */
  verdictOn(game) {
    const known = this.#verdicts.get(game);
    if (known) return known;
    const signer = game.key ? { server: { serverKey: game.key } } : {};
    const verdict = this.verify(game.gameId, game.proof, signer).then(async (found) => {
      // The client that had the whole record knew better.
      if (found.checks.includes(INCOMPLETE_RECORD) && firstFailure(game.checks))
        return { ...found, report: { ...found.report, valid: false }, checks: game.checks };
      await this.save({ ...game, checks: found.checks });
      return found;
    });
    this.#verdicts.set(game, verdict);
    verdict.catch(() => this.#verdicts.delete(game));
    return verdict;
  }

  /**
   * Those that were saved with it, or else new ones.
   * @param {SavedGame} game
   */
  async checksOf(game) {
    return game.checks.length > 0 ? game.checks : this.verdictOn(game).then(({ checks }) => checks, noChecks);
  }

  /**
   * The file that `fairdelve-verify` takes: the proof, the record, and what shows that the game is in the public
   * log, if the server gives that soon.
   * @param {{gameId: string, proof: Proof}} game
   * @returns {Promise<ProofText>}
   */
  async fileOf({ gameId, proof }) {
    return this.#textOf(gameId, proof, proof.log ?? (await this.#logOf(gameId, proof)));
  }

  /**
   * @param {string} gameId
   * @param {Proof} proof
   * @param {Proof['log']} log
   * @returns {Promise<ProofText>}
   */
  async #textOf(gameId, proof, log) {
    const { record, isIncomplete } = await readRecord(this.#store, gameId);
    if (isIncomplete) return { ...proofText(proof, [], log), record: 'incomplete' };
    return proofText(proof, record, log);
  }

  /**
   * @param {string} gameId
   * @param {Proof} proof
   * @returns {Promise<Proof['log']>}
   */
  #logOf(gameId, proof) {
    const own = JSON.stringify(statementsOf(proof));
    const fetched = this.#api
      .proof(gameId)
      .then((served) => (JSON.stringify(statementsOf(served)) === own ? served.log : undefined))
      .catch(() => undefined);
    return Promise.race([fetched, new Promise((resolve) => setTimeout(resolve, LOG_WAIT_MS))]);
  }
}
