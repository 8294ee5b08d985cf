import { type Direction, type Report, type Store, MemoryStore, Refused, Spectator, connect } from 'fairdelve';
import { FileStore } from 'fairdelve/file-store';

const stores: Store[] = [new MemoryStore(), new FileStore('games')];
const client = await connect('http://localhost:3000', { name: 'Ada', store: stores[0] });
client.on('state', (state) => state.name === 'queued' && state.lobby?.players.length);
client.on('ending', ({ proof }) => proof.result.body.seats[0].multiplierMilli.toFixed());

try {
  const game = await client.join({ mode: 'race' });
  const direction: Direction = 'up';
  for await (const view of game.turns()) game.move(direction, { ifClear: view.monsters.length === 0 });
  const report: Report = (await game.verdict()).report;
  (await new Spectator(client.api.url, report.gameId).watch()).offer.body.rules.maxDepth.toFixed();

  // @ts-expect-error There is no such direction.
  game.move('north');
  // @ts-expect-error Nor such an event.
  client.on('victory', () => undefined);
  // @ts-expect-error A turn is a number.
  game.view?.turn.toUpperCase();
} catch (error) {
  if (error instanceof Refused) error.code.toUpperCase();
}
