import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Interrupted, Refused, TryLater, connect } from '../../client/src/index.js';
import { walkOut } from './visitor.js';

const ROUND_MS = 20_000;
const QUEUE_MS = 2000;
/** Only equal stakes meet. */
const MATCH_STAKES = ['33', '50'];
/** `rate_limited` follows when a bet that was cancelled in the queue has spoiled a public match. */
const EXPECTED_REFUSALS = [
  'bet_spent',
  'bet_expired',
  'bad_ticket',
  'cancelled',
  'no_seal',
  'unavailable',
  'rate_limited',
];

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** Seals, and checks nothing. The real verifier would cost more than all else, and the audit replays every game. */
export const TRUSTING = {
  prepare: () => undefined,
  opening: async ({ offer }, { playerId, clientSeed }) => ({
    checks: [],
    seedHash: sha256(
      [sha256(`fairdelve/v1\n${JSON.stringify(offer.body)}`), playerId, clientSeed].join('\n'),
    ),
  }),
  verify: async (text) => ({ report: { gameId: JSON.parse(text).offer.body.gameId, checks: [] } }),
};

/** Numbers from 0 to below 1. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** A bot that bets on the example site, and treats its tickets in every way that a player could. */
export class Gambler {
  /** One for each ticket that it was given: `{id, amount, way, gameIds}`. */
  bets = [];
  alarms = [];
  /** Where it stood in each round that it gave up waiting for. */
  walkouts = [];
  #visitor;
  #nodes;
  #random;
  #verifier;
  #clients = [];

  constructor(visitor, nodes, seed, verifier) {
    this.#verifier = verifier;
    this.#visitor = visitor;
    this.#nodes = nodes;
    this.#random = randomFrom(seed);
  }

  async playRound() {
    const way = this.#pick([
      'solo',
      'solo',
      'solo',
      'match',
      'match',
      'match',
      'twice',
      'raced',
      'raced',
      'unused',
    ]);
    const isMatch = way === 'match' || (way !== 'solo' && this.#random() < 0.2);
    const mode = isMatch ? 'race' : undefined;
    const amount = isMatch ? this.#pick(MATCH_STAKES) : `${1 + Math.floor(this.#random() * 199)}`;
    const { id, ticket } = await this.#buy(amount, mode);
    const bet = { id, amount, way, gameIds: new Set() };
    this.bets.push(bet);
    if (way === 'unused') return;

    if (way === 'twice' || this.#random() < 0.2) this.leave();
    const first = Math.floor(this.#random() * this.#nodes.length);
    const nodes = (way === 'twice' ? [first, first + 1] : [first]).map(
      (at) => this.#nodes[at % this.#nodes.length],
    );
    const timer = setTimeout(() => {
      this.walkouts.push(`${way} ${this.#clients.map(({ state }) => state.name)}`);
      this.leave();
    }, ROUND_MS);
    const seated = this.#clients[0];
    await Promise.all(
      nodes.map(async (node) => {
        try {
          await this.#play(seated ?? (await this.#connect(node, ticket)), bet, ticket, mode);
        } catch (error) {
          const isExpected =
            error instanceof Refused
              ? EXPECTED_REFUSALS.includes(error.code)
              : error instanceof Interrupted || error instanceof TryLater;
          if (!isExpected) throw error;
        }
      }),
    ).finally(() => clearTimeout(timer));
    if (way === 'twice' || !this.#clients[0]?.isFree) this.leave();
  }

  leave() {
    for (const client of this.#clients.splice(0)) client.close();
  }

  #pick(choices) {
    return choices[Math.floor(this.#random() * choices.length)];
  }

  /** A site that is killed may have taken the stake and given no ticket. */
  async #buy(amount, mode) {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#visitor.bet(amount, { mode });
      } catch (error) {
        if ((error.status ?? 503) !== 503 || tries === 200) throw error;
        await sleep(300);
      }
    }
  }

  async #connect(node, ticket) {
    for (let tries = 1; ; tries++) {
      try {
        const client = await connect(node.url, { ticket, serverKey: node.key, verifier: this.#verifier });
        client.on('alarm', (text) => this.alarms.push(text));
        this.#clients.push(client);
        return client;
      } catch (error) {
        if (!(error instanceof TryLater) || tries === 10) throw error;
        await sleep(400);
      }
    }
  }

  async #play(client, bet, ticket, mode) {
    client.holdBet(ticket);
    // From well before the seal to just after it, so that each side wins some.
    const moment = bet.way === 'raced' && this.#pick(['ahead', 'betting', 'sealing', 'revealing']);
    let cancelling;
    const cancel = () => (cancelling ??= this.#visitor.ask('/api/cancel', {}).catch(() => undefined));
    if (moment === 'ahead') await Promise.race([cancel(), sleep(100)]);
    const stopListening = client.on('state', ({ name }) => name === moment && cancel());
    const timer = setInterval(() => client.state.name === 'queued' && client.leave(), QUEUE_MS);
    try {
      const game = await (mode ? client.join({ mode }) : client.play());
      // It may be an earlier game, which was still live.
      if (!game.bet) this.alarms.push(`Game ${game.id} was free, though a bet was held.`);
      this.bets.find(({ id }) => id === game.bet?.id)?.gameIds.add(game.id);
      await walkOut(game);
      if (game.state !== 'left') await game.verdict();
    } finally {
      clearInterval(timer);
      stopListening();
      await cancelling;
    }
  }
}
