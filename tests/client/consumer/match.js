// Usage: node match.js SERVER_URL
import { connect } from 'fairdelve';
import { FileStore } from 'fairdelve/file-store';

const reports = await Promise.all(
  ['ada', 'bo'].map(async (name) => {
    const client = await connect(process.argv[2], { name, store: new FileStore(name) });
    const game = await client.join({ mode: 'survival' });
    for await (const { turn } of game.turns()) if (turn > 1 && name === 'bo') game.forfeit();
    const { report } = await game.verdict();
    client.close();
    return `${report.valid} ${report.outcome} ${report.checks.at(-1).name}`;
  }),
);
console.log(reports.join());
