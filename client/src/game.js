import { Emitter } from './emitter.js';
import { KnownMap } from './known_map.js';
import { Risk } from './risk.js';
import { durationOf, isMatch, timeAtRisk } from './statements.js';

/** @import {GameStart, Offer, Person, Proof, ServerMessage, Standing, View} from './shapes.js' */

/**
 * `out` is when the player's part has ended, and the result is yet to come. `left` is when the game goes on
 * without them.
 * @typedef {'playing' | 'out' | 'left' | 'over'} GameState
 */

/**
 * @typedef {{
 *   view: [view: View, before: View | undefined],
 *   standings: [standings: Standing[], before: Standing[]],
 *   event: [event: string],
 *   resume: [],
 *   change: [],
 * }} GameEvents There is no `before` at the start or after a return. `change` follows anything that could be shown.
 */

/**
 * A live game, as one of its players or a spectator knows it.
 * @extends {Emitter<GameEvents>}
 */
export class Game extends Emitter {
  /** @type {GameState} */
  state = 'playing';
  /** @type {View | undefined} The latest. A spectator of a match has none, nor a seat that returns when it is out. */
  view;
  /** What has been seen of this level. */
  map = new KnownMap();
  /** @type {Standing[]} Of a match, by seat. */
  standings = [];
  /** @type {Person[] | undefined} For a spectator. */
  players;
  /** @type {{outcome: string, multiplierMilli: number, dueAt: number} | undefined} An ending in its exit delay. */
  exit;
  /** @type {Proof | undefined} */
  proof;
  /** @type {number | undefined} The block that ends it, on a real chain. */
  racedHeight;
  #clock;
  #startedAt;
  #movesCountFrom = 0;
  #closesExits;
  /** What has yet to come since the start or the latest return. */
  #awaits = { view: true, standings: true };

  /**
   * @param {Offer} offer
   * @param {GameStart} start
   * @param {import('./clock.js').Clock} clock
   * @param {number} [startedAt] By that clock, if it was there.
   */
  constructor(offer, start, clock, startedAt = start.gameProof.body.startedAt) {
    super();
    this.id = offer.body.gameId;
    this.offer = offer;
    this.rules = offer.body.rules;
    this.gameProof = start.gameProof;
    this.seat = start.seat ?? 0;
    this.risk = new Risk(start, clock.now(), clock);
    this.#clock = clock;
    this.#startedAt = startedAt;
    this.#closesExits = start.closesExits;
  }

  get isMatch() {
    return isMatch(this.rules);
  }

  /** An ending that stands is dated by its move, so the clock rests in the exit delay. */
  get playedMs() {
    if (this.proof) return durationOf(this.proof);
    return (
      (this.exit ? this.exit.dueAt - (this.rules.exitDelayMs ?? 0) : this.#clock.now()) - this.#startedAt
    );
  }

  get atRiskMs() {
    return this.proof ? timeAtRisk(this.proof) : this.risk.ms;
  }

  /** What is left of a match's countdown. */
  get startsInMs() {
    return Math.max(0, this.#movesCountFrom - this.#clock.now());
  }

  /** What is left of the exit delay. */
  get exitsInMs() {
    return Math.max(0, (this.exit?.dueAt ?? 0) - this.#clock.now());
  }

  /** Of the own seat. Nothing in free play. */
  get bet() {
    return this.gameProof.body.seats[this.seat]?.bet;
  }

  /** What the operator has signed that it owes for that, once it is over. */
  get payout() {
    return this.proof?.result.body.seats[this.seat]?.payout;
  }

  /** The signed multiplier, once it is over. */
  get paidMilli() {
    return this.proof?.result.body.seats[this.seat]?.multiplierMilli;
  }

  /**
   * For the library's own use, like the next three.
   * @param {ServerMessage} message
   * @param {number} at
   */
  take(message, at) {
    switch (message.type) {
      case 'game_start':
        this.#takeStart(message, at);
        break;
      case 'game_update':
        this.#takeView(message);
        break;
      case 'match_standings':
        this.#takeStandings(message.seats);
        break;
      case 'game_event':
        this.emit('event', message.event);
        break;
      case 'game_race':
        this.racedHeight = message.height;
        break;
      case 'game_prize':
        this.risk = new Risk(message, at, this.#clock);
        break;
      case 'game_exiting':
        this.exit = {
          outcome: message.outcome,
          multiplierMilli: message.multiplierMilli,
          dueAt: at + message.waitMs,
        };
        this.risk.hold();
        break;
      default:
        return;
    }
    this.emit('change');
  }

  /** Until the next `game_start`. */
  loseTouch() {
    this.risk.hold();
    this.emit('change');
  }

  /** The game goes on without this client, or has ended unseen. */
  part() {
    if (this.state !== 'over') this.state = 'left';
    this.loseTouch();
  }

  /** @param {Proof} proof */
  finish(proof) {
    this.proof = proof;
    this.state = 'over';
    this.loseTouch();
  }

  /**
   * @param {GameStart} start
   * @param {number} at
   */
  #takeStart(start, at) {
    const { startBlock } = this.gameProof.body;
    this.racedHeight = startBlock ? startBlock.height + 1 : undefined;
    this.risk = new Risk(start, at, this.#clock);
    this.players = start.players;
    // From then on a move counts for the coming tick.
    this.#movesCountFrom = at + (start.startsInMs ?? 0) - (this.rules.tickMs ?? 0);
    this.#awaits = { view: true, standings: true };
    // A seat that is out gets no map, and keeps the one that it has.
    if (start.explored || !this.view) this.map = new KnownMap(this.#closesExits);
    if (start.explored) this.map.add(start.explored);
    if (start.resumed) this.emit('resume');
  }

  /** @param {View} view */
  #takeView(view) {
    const before = this.#awaits.view ? undefined : this.view;
    this.#awaits.view = false;
    if (before && view.depth !== before.depth) this.map = new KnownMap(this.#closesExits);
    this.map.see(view);
    this.view = view;
    this.state = view.last ? 'out' : 'playing';
    this.emit('view', view, before);
  }

  /** @param {Standing[]} standings */
  #takeStandings(standings) {
    const before = this.#awaits.standings ? [] : this.standings;
    this.#awaits.standings = false;
    this.standings = standings;
    if (!this.players && standings[this.seat].outcome) this.state = 'out';
    this.emit('standings', standings, before);
  }
}
