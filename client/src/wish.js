/** @import {OwnGame} from './own_game.js' */
/** @import {SeatRequest} from './shapes.js' */

/** A game that the player has asked for. It outlasts a connection, which an offer or a place in a queue doesn't. */
export class Wish {
  /** Whether the server has seen the seal of a seed that the player chose. It could then choose the next map. */
  isSeedSpent = false;
  /** @type {string | undefined} The game that was last sealed for it. */
  gameId;
  /** @type {string | undefined} Who asked, if that was known by then. */
  playerId;
  /** @type {import('./bets.js').HeldBet | undefined} */
  bet;
  /** @type {import('./line.js').Line | undefined} The connection whose server has confirmed that bet, or that there is none. */
  placedOn;
  /** @type {(game: OwnGame) => void} */
  grant = () => undefined;
  /** @type {(error: unknown) => void} */
  deny = () => undefined;
  /** @type {Promise<OwnGame>} */
  game = new Promise((grant, deny) => Object.assign(this, { grant, deny }));

  /** @param {{request?: SeatRequest, generator?: string, seed?: string}} terms With no request, it is to play alone. */
  constructor({ request, generator, seed }) {
    this.request = request;
    this.generator = generator;
    this.seed = seed;
  }

  get isForPublicQueue() {
    return this.request?.type === 'match_join' && this.request.room === undefined;
  }
}
