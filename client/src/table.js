// The way from one game to the next, from top to bottom. Each state waits for one thing from the server, and
// whatever was under way in a state is dropped when that state ends.

import { isSameBet } from './bets.js';
import { complaintIn } from './checks.js';
import { Interrupted, Refused, Unfair, causeOf } from './errors.js';
import { Opening, randomSeed } from './opening.js';
import { OwnGame } from './own_game.js';
import { isMatch } from './statements.js';

/** @import {Check} from './checks.js' */
/** @import {Asking} from './line.js' */
/** @import {ClientMessage, GameOver, GameStart, Lobby, Offer, Refusal, RosterMessage, SeatRequest, ServerMessage} from './shapes.js' */
/** @import {Wish} from './wish.js' */

/**
 * @typedef {{name: 'offline'}
 *   | {name: 'resuming'}
 *   | {name: 'idle'}
 *   | {name: 'asking', generator?: string}
 *   | {name: 'offered', generator?: string, offer: Offer, at: number, seed: string}
 *   | {name: 'betting'}
 *   | {name: 'queued', lobby?: Lobby}
 *   | {name: 'sealing', offer: Offer}
 *   | {name: 'revealing', offer: Offer}
 *   | {name: 'playing', game: OwnGame}
 *   | {name: 'saving'}} State
 */

/**
 * @typedef {object} TableListener
 * @property {(state: State) => void} onState
 * @property {(game: OwnGame) => void} onGame
 * @property {(message: GameOver, at: number, isReplaced: boolean) => Promise<void>} onGameOver Settles once it is saved.
 * @property {(gameId: string) => void} onLeft
 * @property {(text: string) => void} onNotice
 * @property {(text: string) => void} onAlarm
 */

/** A longer wait for a queue is a ban, and isn't sat out. */
const LONGEST_WAIT_TO_JOIN_MS = 5000;
const START_AFRESH_MS = 1000;
/** A bet that gets one of these is of no more use. */
const ENDS_A_BET = ['bad_ticket', 'bet_expired', 'bet_spent'];
const FREE = ['idle', 'asking', 'offered'];

/** @type {Record<string, string>} */
const REASONS_TO_UNSEAT = {
  no_seal: 'Your seal came too late for the match.',
  unavailable: 'The server couldn’t start the match.',
};

export class Table {
  /** @type {State} */
  state = { name: 'offline' };
  /** @type {OwnGame | undefined} Kept after its end, until the next. */
  game;
  /** @type {string | undefined} */
  lastGameId;
  /** @type {Wish | undefined} */
  #wish;
  /** @type {{generator?: string} | undefined} The kind of offer to hold between games. */
  #preview;
  /** @type {Opening | undefined} Of the latest offer that was sealed or resumed. */
  #opening;
  /** @type {string | undefined} That game, until it has a roster. */
  #draftId;
  /** Whether a game may have begun that the store doesn't know of. */
  #mayHaveMissed = false;
  /** Whether this connection has ever held a bet, which a free game must then take back first. */
  #hasHeldBet = false;
  #nextBet;
  /** @type {(() => void)[]} */
  #underWay = [];
  #parts;
  #session;
  #listener;

  /**
   * @param {import('./parts.js').Parts} parts
   * @param {import('./session.js').Session} session
   * @param {import('./bets.js').NextBet} nextBet
   * @param {TableListener} listener
   */
  constructor(parts, session, nextBet, listener) {
    this.#nextBet = nextBet;
    this.#parts = parts;
    this.#session = session;
    this.#listener = listener;
  }

  // ---- What the player does ----

  get isFree() {
    return FREE.includes(this.state.name);
  }

  /** @param {Wish} wish */
  want(wish) {
    const { state } = this;
    if (state.name === 'playing' && state.game.state === 'playing') return wish.grant(state.game);
    wish.playerId = this.#session.player?.playerId;
    wish.bet = this.#nextBet.held;
    const isStarting = state.name === 'revealing' || (state.name === 'sealing' && !this.#isInQueue);
    if (isStarting && wish.bet?.id !== this.#wish?.bet?.id && (wish.bet || state.name === 'sealing'))
      return wish.deny(new Interrupted('Another game is starting.'));
    this.deny(new Interrupted('Another game was asked for.'));
    this.#wish = wish;
    if (this.#isInQueue) this.#leaveQueue();
    else this.#pursue();
  }

  /** @param {string} [generator] */
  preview(generator) {
    this.#preview = { generator };
    this.#pursue();
  }

  /** Leaves a queue, or a match in which the player is out. */
  leave() {
    const { state } = this;
    this.deny(new Interrupted('You left the queue.'));
    if (state.name === 'playing') this.#ask({ type: 'match_leave' }, { onRefusal: this.#showRefusal });
    else if (this.#isInQueue) this.#leaveQueue();
  }

  startRoom() {
    if (this.state.name === 'queued')
      this.#session.line?.ask({ type: 'match_start' }, { onRefusal: this.#showRefusal });
  }

  /** @param {unknown} error */
  deny(error) {
    this.#wish?.deny(error);
    this.#wish = undefined;
  }

  // ---- Coming and going ----

  goOffline() {
    this.#opening = this.#draftId = undefined;
    this.game?.loseTouch();
    if (this.state.name !== 'offline') this.#enter({ name: 'offline' });
  }

  /**
   * @param {Promise<unknown> | undefined} caughtUp Nothing if the server will say how the last game stands.
   * @param {boolean} mayHaveMissed
   */
  goOnline(caughtUp, mayHaveMissed) {
    const asker = this.#wish?.playerId;
    if (asker && !this.#parts.players.isSamePerson(asker, this.#playerId))
      this.deny(new Interrupted('Another player has signed in.'));
    if (this.#nextBet.held?.playerId !== this.#playerId) this.#nextBet.hold();
    this.#mayHaveMissed = mayHaveMissed;
    this.#hasHeldBet = this.#session.welcome?.bet !== undefined;
    this.lastGameId = this.#session.welcome?.lastGameId ?? undefined;
    this.#becomeIdleAfter({ name: 'resuming' }, caughtUp);
  }

  /**
   * @param {ServerMessage} message
   * @param {number} at
   */
  take(message, at) {
    const { state } = this;
    switch (message.type) {
      case 'fairness_offer':
        return isMatch(message.offer.body.rules) ? this.#takeMatchOffer(message.offer, at) : undefined;
      case 'match_lobby':
        return this.#takeLobby(message);
      case 'match_left':
        return this.#takeLeaving(message.reason);
      case 'roster':
        return this.#takeRoster(message, at);
      case 'game_start':
        return this.#takeStart(message, at);
      case 'game_over':
        return this.#takeGameOver(message, at);
      case 'error':
        // The game that was to be resumed never got its start stored.
        return state.name === 'resuming' ? this.#becomeIdle() : undefined;
      default:
        if (state.name === 'playing' && message.type !== 'pong') state.game.take(message, at);
    }
  }

  // ---- Between games ----

  #becomeIdle() {
    this.game?.part();
    this.#session.link.hurry(false);
    this.#session.tellName();
    this.#enter({ name: 'idle' });
    this.#pursue();
  }

  /**
   * @param {State} state
   * @param {Promise<unknown>} [work]
   */
  #becomeIdleAfter(state, work) {
    this.#enter(state);
    void work?.then(() => this.state === state && this.#becomeIdle());
  }

  #pursue() {
    const { state } = this;
    if (this.isFree && this.#wish?.isSeedSpent)
      this.deny(
        new Refused({ code: 'seed_spent', message: 'The game didn’t start. The next one gets a new seed.' }),
      );
    const wish = this.#wish;
    if (!this.isFree || !(wish ?? this.#preview)) return;
    if (wish && (wish.bet || this.#hasHeldBet) && wish.placedOn !== this.#session.line)
      return this.#placeBet(wish);
    if (wish?.request) return this.#join(wish.request);
    const generator = wish?.generator ?? wish?.bet?.generator ?? this.#preview?.generator;
    if (!('generator' in state) || state.generator !== generator) this.#askForOffer(generator);
    else if (wish && state.name === 'offered') void this.#seal(state, wish.seed ?? state.seed);
  }

  /**
   * Nothing is sealed before the answer, since a bet that was refused would leave a free game.
   * @param {Wish} wish
   */
  #placeBet(wish) {
    const before = this.state;
    this.#hasHeldBet = true;
    /** @param {ServerMessage} answer */
    const onAnswer = (answer) => {
      if (answer.type === 'bet_ready' && isSameBet(answer.bet, wish.bet)) wish.placedOn = this.#session.line;
      else if (wish === this.#wish)
        this.#refuseToPlay(new Unfair('No game was started. The server changed your bet.'));
      this.#enter(before.name === 'offered' ? before : { name: 'idle' });
      this.#pursue();
    };
    this.#enter({ name: 'betting' }, { type: 'bet', ticket: wish.bet?.ticket }, { onAnswer });
  }

  /** @param {string} [generator] */
  #askForOffer(generator) {
    this.#enter(
      { name: 'asking', generator },
      { type: 'fairness_offer_request', generator },
      {
        onAnswer: (answer, at) => {
          if (answer.type !== 'fairness_offer' || !this.#isUnderPinnedKey(answer.offer)) return;
          // The seed is drawn only now that the server has committed to its own.
          this.#enter({ name: 'offered', generator, offer: answer.offer, at, seed: randomSeed() });
          this.#pursue();
        },
      },
    );
  }

  // ---- In a queue ----

  get #isInQueue() {
    const { state } = this;
    return state.name === 'queued' || (state.name === 'sealing' && isMatch(state.offer.body.rules));
  }

  /** @param {SeatRequest} request */
  #join(request) {
    const generator = this.#wish?.bet?.generator;
    const message =
      request.type === 'match_join' ? { ...request, generator: request.generator ?? generator } : request;
    this.#enter({ name: 'queued' }, message, { longestDelayMs: LONGEST_WAIT_TO_JOIN_MS });
  }

  #leaveQueue() {
    this.#session.line?.ask({ type: 'match_leave' });
    this.#becomeIdle();
  }

  /** @param {Lobby} lobby */
  #takeLobby(lobby) {
    // Until there is a roster, the server may take an offer back. It also seats a cancelled match's players unasked.
    if (this.#isInQueue) this.#enter({ name: 'queued', lobby });
    else if (['idle', 'saving'].includes(this.state.name)) this.#session.line?.ask({ type: 'match_leave' });
  }

  /** @param {string} reason */
  #takeLeaving(reason) {
    const { state } = this;
    if (state.name === 'playing') {
      this.#becomeIdle();
      this.#listener.onLeft(state.game.id);
    } else if (reason !== 'asked' && (this.#isInQueue || state.name === 'resuming')) {
      this.deny(
        new Refused({
          code: reason,
          message: REASONS_TO_UNSEAT[reason] ?? 'The server took you out of the queue.',
        }),
      );
      this.#becomeIdle();
    }
  }

  /**
   * @param {Offer} offer
   * @param {number} at
   */
  #takeMatchOffer(offer, at) {
    if (this.#begunId)
      this.#listener.onAlarm('The server offered a match in place of the game that you are in.');
    else if (this.#isInQueue && this.#isUnderPinnedKey(offer)) void this.#seal({ offer, at }, randomSeed());
  }

  // ---- From the offer to the start ----

  /**
   * @param {{offer: Offer, at: number}} offered
   * @param {string} seed
   */
  async #seal(offered, seed) {
    const { journal } = this.#parts;
    const opening = this.#openingOf(offered.offer);
    const bet = this.#wish?.bet;
    const state = this.#enter({ name: 'sealing', offer: offered.offer });
    try {
      const seedHash = await opening.seal(seed, () => this.state === state);
      if (this.state !== state) return;
      if (this.#draftId) journal.discard(this.#draftId);
      journal.open(offered, this.#playerId, seed, bet);
      this.#opening = opening;
      this.#draftId = opening.gameId;
      if (this.#wish) this.#wish.gameId = opening.gameId;
      if (this.#wish?.seed === seed) this.#wish.isSeedSpent = true;
      this.#noteAndAsk(opening.gameId, { type: 'seal', gameId: opening.gameId, seedHash });
    } catch (error) {
      if (this.state !== state) return;
      this.#refuseToPlay(error);
      if (this.#isInQueue) this.#leaveQueue();
      else this.#becomeIdle();
    }
  }

  /**
   * @param {RosterMessage} message
   * @param {number} at
   */
  #takeRoster(message, at) {
    const opening = this.#openingBehind(message);
    if (!opening) return;
    this.#nextBet.dropIfIn(message.roster);
    this.#parts.journal.noteReceived(opening.gameId, message, at);
    void this.#reveal(opening, message, this.#enter({ name: 'revealing', offer: opening.offer }));
  }

  /**
   * The server learns a seed only once it has signed a roster with its seal. Without the seed it cancels the game.
   * @param {Opening} opening
   * @param {RosterMessage} message
   * @param {State} state
   */
  async #reveal(opening, { roster }, state) {
    const { gameId } = opening;
    try {
      await opening.insistOnRoster(roster, () => this.state === state);
      if (this.state !== state) return;
      const clientSeed = this.#parts.journal.games.find(gameId)?.seed;
      if (clientSeed) this.#noteAndAsk(gameId, { type: 'start', gameId, clientSeed });
      else
        this.#listener.onNotice(
          'Your game waits for a seed that another device has. Without it, it is cancelled.',
        );
    } catch (error) {
      if (this.state === state) this.#refuseToPlay(error);
    }
  }

  /**
   * The clock is running, so play doesn't wait for the checks.
   * @param {GameStart} start
   * @param {number} at
   */
  #takeStart(start, at) {
    const opening = this.#openingBehind(start);
    if (!opening) return;
    const { gameId, offer } = opening;
    this.#nextBet.dropIfIn(start.gameProof);
    if (!start.resumed) this.#parts.journal.games.put({ gameId, playerId: this.#playerId, startedAt: at });
    const known = this.game?.id === gameId && this.game.state !== 'left' ? this.game : undefined;
    if (!known) this.game?.part();
    const game = known ?? new OwnGame(offer, start, this.#parts, this.#session, this.#listener);
    this.game = game;
    this.#session.link.hurry(game.isMatch);
    if (game.state !== 'out') {
      this.#wish?.grant(game);
      this.#wish = undefined;
    }
    this.#enter({ name: 'playing', game });
    if (!known) this.#listener.onGame(game);
    game.take(start, at);
    void this.#checkStart(opening, start, game);
  }

  /**
   * @param {Opening} opening
   * @param {GameStart} start
   * @param {OwnGame} game
   */
  async #checkStart(opening, start, game) {
    const checks = await opening
      .check(start, () => this.state.name === 'playing' && this.game === game)
      .catch(
        (error) => /** @type {Check[]} */ ([{ name: 'Verifier', status: 'skipped', detail: causeOf(error) }]),
      );
    game.learn({ checks });
    const complaint = complaintIn(checks);
    if (complaint) this.#listener.onAlarm(complaint);
  }

  /**
   * The game that a roster or a start is of: the one that was sealed, or on a return the one that the server names.
   * @param {RosterMessage | GameStart} message
   */
  #openingBehind({ resumed, offer }) {
    const opening = resumed && offer ? this.#openingOf(offer) : this.#opening;
    if (opening && this.#isOldNews(opening.gameId)) return undefined;
    if (!opening || !this.#mayBeOwn(opening.gameId)) {
      this.#listener.onAlarm('The server started a game that you never accepted.');
      return undefined;
    }
    this.#parts.journal.adopt(opening.gameId, this.#playerId);
    if (this.#draftId === opening.gameId) this.#draftId = undefined;
    this.#opening = opening;
    this.lastGameId = opening.gameId;
    return opening;
  }

  /** @param {string} gameId */
  #mayBeOwn(gameId) {
    const awaitedId = this.#begunId ?? this.#draftId;
    if (awaitedId) return gameId === awaitedId;
    const { games } = this.#parts.journal;
    return !games.lastEnded().includes(gameId) && (this.#mayHaveMissed || games.find(gameId) !== undefined);
  }

  /**
   * Whether another tab has finished the game while this one's welcome was on its way. Its record is closed, so
   * nothing that was played here would be verified.
   * @param {string} gameId
   */
  #isOldNews(gameId) {
    const { journal } = this.#parts;
    return (
      this.state.name === 'resuming' && journal.mayBeOutdated && journal.games.lastEnded().includes(gameId)
    );
  }

  /** @param {unknown} error */
  #refuseToPlay(error) {
    this.deny(error);
    if (error instanceof Unfair) this.#listener.onAlarm(error.message);
  }

  // ---- The ending ----

  /**
   * @param {GameOver} message
   * @param {number} at
   */
  #takeGameOver(message, at) {
    const { gameId, proof, seat = 0 } = message;
    const begunId = this.#begunId;
    if (begunId && begunId !== gameId)
      return this.#listener.onAlarm('The server sent the ending of another game than yours.');
    if (!begunId && this.state.name !== 'resuming') return;
    this.#parts.journal.adopt(gameId, this.#playerId);
    if (this.game?.id === gameId) {
      this.game.checkLastReceipt(message.receipt);
      this.game.finish(proof);
    }

    const { missing = [] } = proof.result.body;
    const wish = this.#wish;
    if (wish && this.state.name === 'revealing') wish.gameId = gameId;
    const isReplaced =
      wish?.gameId === gameId &&
      wish.isForPublicQueue &&
      !wish.bet &&
      missing.length > 0 &&
      !missing.includes(seat);
    if (!isReplaced) this.noteEnded(gameId);
    // The server repeats the calls for a rematch that came while the player was still in the match.
    if (this.state.name === 'playing' && this.game?.isMatch) this.#session.line?.ask({ type: 'match_leave' });
    this.#opening = undefined;
    const saving = this.#listener.onGameOver(message, at, isReplaced);
    if (!isReplaced) return this.#becomeIdleAfter({ name: 'saving' }, saving);
    this.#becomeIdle(); // At once, since the next offer may be on its way.
    this.#listener.onNotice(
      'Another player never revealed their seed. You keep your place for the next match.',
    );
  }

  /**
   * One who asked for a game gets no second in place of one that has ended before they saw it start.
   * @param {string} gameId
   */
  noteEnded(gameId) {
    if (this.#wish?.gameId === gameId)
      this.deny(new Refused({ code: 'cancelled', message: 'The game ended before you could play.', gameId }));
  }

  // ---- What all states share ----

  get #playerId() {
    return this.#session.welcome?.playerId ?? '';
  }

  /** The game that the server owes a result on this connection. */
  get #begunId() {
    return this.state.name === 'revealing' || this.state.name === 'playing'
      ? this.#opening?.gameId
      : undefined;
  }

  /** @param {Offer} offer */
  #openingOf(offer) {
    return new Opening(this.#parts, offer, this.#playerId, this.#listener.onNotice);
  }

  /** @param {Offer} offer */
  #isUnderPinnedKey(offer) {
    return this.#session.insistOnKey({ serverKey: offer.body.serverKey });
  }

  /**
   * @param {State} state
   * @param {ClientMessage} [message] Sent before anyone hears of the state, and may end it.
   * @param {Asking} [asking]
   */
  #enter(state, message, asking) {
    for (const drop of this.#underWay.splice(0)) drop();
    this.state = state;
    if (message) this.#ask(message, asking);
    this.#listener.onState(state);
    return state;
  }

  /**
   * @param {string} gameId
   * @param {ClientMessage} message
   */
  #noteAndAsk(gameId, message) {
    this.#ask(message, { after: this.#parts.journal.noteSent(gameId, message) });
  }

  /**
   * @param {ClientMessage} message
   * @param {Asking} [asking]
   */
  #ask(message, asking) {
    const forget = this.#session.line?.ask(message, {
      onDelay: (refusal) => this.#listener.onNotice(`${refusal.message} Trying again…`),
      onRefusal: (refusal) => this.#takeRefusal(refusal, message),
      ...asking,
    });
    if (forget) this.#underWay.push(forget);
  }

  /** @type {(refusal: Refusal) => void} */
  #showRefusal = ({ message }) => this.#listener.onNotice(message);

  /**
   * @param {Refusal} refusal
   * @param {ClientMessage} refused
   */
  #takeRefusal(refusal, refused) {
    const { code } = refusal;
    if (code === 'bad_ticket' && refused.type !== 'bet') return this.#session.turnAway(refusal);
    if (ENDS_A_BET.includes(code)) this.#nextBet.drop(this.#wish?.bet);
    // The rules have changed. Nothing is staked under odds that the player hasn't seen.
    const isStale = code === 'no_offer' && refused.type === 'seal' && !this.#isInQueue;
    if (isStale && !this.#wish?.bet) return this.#becomeIdle();
    const isFinal = isStale || code === 'banned' || code.startsWith('bet_');
    if (code === 'in_game' || (!isFinal && (refused.type === 'seal' || refused.type === 'start'))) {
      // It has crossed what the server says next. If nothing comes, a new connection starts from the server's word.
      const timer = setTimeout(() => this.#session.connect(), START_AFRESH_MS);
      this.#underWay.push(() => clearTimeout(timer));
      return;
    }
    if (!this.#wish) {
      this.#preview = undefined;
      this.#showRefusal(refusal);
    }
    this.deny(new Refused(refusal));
    this.#becomeIdle();
  }
}
