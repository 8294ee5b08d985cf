import { TILE } from '../../client/src/index.js';

/** Asks the example site what its page would, with a cookie of its own. */
export class Visitor {
  cookie = '';

  constructor(site) {
    this.url = site.url;
  }

  static async signUp(site, name = 'Ada') {
    const visitor = new Visitor(site);
    await visitor.ask('/api/account', { name });
    return visitor;
  }

  /** With a body it is a POST. A refusal throws, with its `status`. */
  async ask(path, body, headers = { Origin: this.url }) {
    const response = await fetch(this.url + path, {
      method: body ? 'POST' : 'GET',
      headers: { ...headers, Cookie: this.cookie },
      body: JSON.stringify(body),
    });
    this.cookie = response.headers.get('Set-Cookie')?.split(';')[0] ?? this.cookie;
    const answer = await response.json();
    if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
    return answer;
  }

  bet(amount, terms) {
    return this.ask('/api/bet', { amount, ...terms });
  }

  async balance() {
    return BigInt((await this.ask('/api/account')).account.balance);
  }

  async stateOf({ id }) {
    return (await this.ask('/api/account')).bets.find((bet) => bet.id === id).state;
  }
}

/** To the exit, or else to what is unseen, or else into a monster that is in the way. */
export async function walkOut(game) {
  for await (const { player, monsters } of game.turns()) {
    const { map } = game;
    const stepAround = (obstacles) =>
      map.pathToNearest(player, (tile) => map.at(tile) === TILE.exit, obstacles)[0] ??
      map.pathToNearest(player, (tile) => map.bordersTheUnseen(tile), obstacles)[0];
    const step = stepAround(monsters) ?? stepAround([]);
    if (step) game.move(step.direction);
    else game.forfeit();
  }
}
