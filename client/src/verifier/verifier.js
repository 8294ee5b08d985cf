import { NoVerdict, NotLoaded, causeOf } from '../errors.js';

/** @import {GameProof, Level, Offer, Proof, RecordEntry, Roster, ServerKeys} from '../shapes.js' */

/** @typedef {{name: string, ok: boolean, detail: string, code?: string}} CheckReport */

/**
 * @typedef {object} Report What `fairdelve-verify --json` prints, in part.
 * @property {boolean} valid
 * @property {string} gameId
 * @property {string} serverKey
 * @property {boolean} keyVouchedFor
 * @property {CheckReport[]} checks
 * @property {string[]} notes
 * @property {string[]} doubts
 * @property {number} [seat] This and the rest are of a valid solo game, or of the seat whose record it holds.
 * @property {string} [outcome]
 * @property {number} [multiplierMilli]
 * @property {number} [score]
 * @property {number} [rank]
 */

/** @typedef {{depth: number, fingerprint: string, level: Level, seatMoves: (string | null)[], winningLine: string}} ReplayLevel */
/** @typedef {{report: Report, proof: Proof, levels: ReplayLevel[], framesPerPage: number, catalog: object}} Verdict */
/** @typedef {{key?: string, server?: ServerKeys}} Signer Who must have signed: that very key, or any of that server's. */
/** @typedef {{checkpoint: string, logKey: string, vouchers: object[], serverKey: string}} SignedLog */
/** @typedef {string | Uint8Array | {size: number, arrayBuffer(): Promise<ArrayBuffer>}} ProofFile Its text, its bytes, or a Blob. */
/** @typedef {(file: Uint8Array, question: object) => Promise<unknown>} Ask Puts one question to the module. */

export const MOST_PROOF_BYTES = 16 * 1024 * 1024;

/** @param {ProofFile} file */
async function bytesOf(file) {
  const content = typeof file === 'string' ? new TextEncoder().encode(file) : file;
  if (('size' in content ? content.size : content.length) > MOST_PROOF_BYTES)
    throw new NoVerdict('it is larger than 16 MiB');
  return 'size' in content ? new Uint8Array(await content.arrayBuffer()) : content;
}

/** The checks of `fairdelve-verify`, as a WebAssembly module. Each question may throw `NoVerdict`. */
export class Verifier {
  #start;
  /** @type {Promise<Ask> | undefined} */
  #ask;

  /** @param {() => Promise<Ask>} start Loads the module, in this thread or another. */
  constructor(start) {
    this.#start = start;
  }

  /** Loads it ahead of the first question. If that fails, the question tries again. */
  prepare() {
    this.#started().catch(() => undefined);
  }

  /**
   * @param {ProofFile} file
   * @param {Signer} [signer]
   * @returns {Promise<Verdict>}
   */
  verify(file, signer) {
    return this.#put(file, { ask: 'verify', ...signer });
  }

  /**
   * What the command prints.
   * @param {ProofFile} file
   * @param {Signer} signer
   * @param {'text' | 'maps' | 'json'} form
   * @returns {Promise<{valid: boolean, text: string}>}
   */
  printout(file, signer, form) {
    return this.#put(file, { ask: 'printout', ...signer, form });
  }

  /**
   * One page of a replay.
   * @template [Frame=unknown]
   * @param {Proof} proof
   * @param {number | undefined} seat Nothing for the winning line.
   * @param {number} page
   * @returns {Promise<{frames: Frame[]}>}
   */
  frames(proof, seat, page) {
    return this.#put(JSON.stringify(proof), { ask: 'frames', seat, page });
  }

  /**
   * The checks before the first move, as far as the game has come. With a seed, it also gives that seed's seal.
   * @param {{offer: Offer, roster?: Roster, gameProof?: GameProof, record?: RecordEntry[]}} statements
   * @param {{server?: ServerKeys, playerId: string, clientSeed?: string}} player
   * @returns {Promise<{checks: CheckReport[], seedHash?: string}>}
   */
  opening(statements, player) {
    return this.#put(JSON.stringify(statements), { ask: 'opening', ...player });
  }

  /**
   * Traces a checkpoint of the public log to the server's key.
   * @param {SignedLog} log
   * @returns {Promise<{checks: CheckReport[], size?: number, root?: string}>}
   */
  checkpoint({ checkpoint, logKey, vouchers, serverKey }) {
    return this.#put(JSON.stringify({ checkpoint, logKey, vouchers, serverKey }), { ask: 'checkpoint' });
  }

  /**
   * @template Answer
   * @param {ProofFile} file
   * @param {object} question
   * @returns {Promise<Answer>}
   */
  async #put(file, question) {
    const bytes = await bytesOf(file);
    const ask = await this.#started();
    const answer = /** @type {Answer & {noVerdict?: string}} */ (
      await ask(bytes, question).catch((error) => ({ noVerdict: `the verifier failed: ${causeOf(error)}` }))
    );
    if (answer.noVerdict !== undefined) throw new NoVerdict(answer.noVerdict);
    return answer;
  }

  #started() {
    this.#ask ??= this.#start().catch((error) => {
      this.#ask = undefined;
      throw new NotLoaded(`the verifier can’t be loaded: ${causeOf(error)}`, { cause: error });
    });
    return this.#ask;
  }
}
