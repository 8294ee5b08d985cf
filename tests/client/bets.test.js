import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { Unfair, payoutOf } from '../../client/src/index.js';
import { startPostgres } from '../site/postgres.js';
import { Stage } from '../site/programs.js';
import { Server, bin } from '../web/server.js';
import { TICKET_SECRET, betFor, ticketFor } from '../web/tickets.js';
import { device, nextStep, reportOn, until } from './devices.js';
import { liar } from './liar.js';
import { Relay } from './relay.js';

const FOR_STAKES = { TICKET_SECRET, ALLOW_BEATABLE_ODDS: 'true', EXIT_DELAY_MS: '0' };

async function giveUp(game) {
  await until(() => game.forfeit());
  await game.verdict();
  return game;
}

test('a bet buys one game, also after a drop, and its proof says what is owed', async (t) => {
  const server = await Server.start(t, FOR_STAKES);
  const relay = await Relay.start(t, server);
  const ticket = betFor('ann', { id: 'b-1', amount: '123456789012345678901234567890', generator: 'rooms' });
  const client = await device(t, relay, { ticket });
  relay.cut();
  await until(() => !client.isFree);
  const game = await client.play();
  assert.deepEqual([game.bet.id, client.bet], ['b-1', undefined]);
  for await (const view of game.turns()) game.move(nextStep({ map: game.map, view }));
  await game.verdict();
  const report = await reportOn(server, client, game.saved);
  assert.equal(report.outcome, 'escaped');
  assert.deepEqual([report.bet, report.payout], [game.bet, payoutOf(game.bet, report.multiplierMilli)]);
  const { results } = await client.api.json('/api/results');
  assert.equal(results[0].seats[0].payout, game.payout);

  assert.equal((await giveUp(await client.play())).bet, undefined);
  client.holdBet(ticket);
  await assert.rejects(client.play(), { code: 'bet_spent' });
  assert.equal((await client.play()).bet, undefined);
  assert.deepEqual(client.alarms, []);
});

test('a bet that can’t be played is refused, and starts no game', async (t) => {
  const server = await Server.start(t, FOR_STAKES);
  const client = await device(t, server, { ticket: ticketFor('ann') });
  assert.throws(() => client.holdBet(ticketFor('ann')), /holds no bet/);
  assert.throws(() => client.holdBet(betFor('bob', { id: 'b-1' })), /another player/);
  client.holdBet(betFor('ann', { id: 'b-1', mode: 'race' }));
  await assert.rejects(client.play(), { code: 'bet_mismatch' });
  assert.equal(client.bet.id, 'b-1');
  client.holdBet(betFor('ann', { id: 'b-2' }, -1));
  await assert.rejects(client.play(), { code: 'bad_ticket' });
  assert.deepEqual([client.bet, client.game, client.connection.name], [undefined, undefined, 'online']);
});

test('a match goes on without the seat whose bet is spent, and its winner takes the pot', async (t) => {
  const server = await Server.start(t, { ...FOR_STAKES, MATCH_SEATS: '3', MATCH_WAIT_MS: '500' });
  const first = await device(t, server, { ticket: betFor('eve', { id: 'eve' }) });
  await giveUp(await first.play());
  const clients = await Promise.all(
    ['ann', 'bob', 'eve'].map((id) => device(t, server, { ticket: betFor(id, { id, mode: 'survival' }) })),
  );
  const [anns, bobs, eves] = clients.map((client) => client.join({ mode: 'survival' }));
  await assert.rejects(eves, { code: 'bet_spent' });
  const [lost, won] = await Promise.all([anns.then(giveUp), bobs]);
  await won.verdict();
  assert.deepEqual([lost.payout, won.payout], ['0', '4750']);
  assert.deepEqual(
    clients.flatMap(({ alarms }) => alarms),
    [],
  );
});

test('no seed is revealed to a server that has changed the bet, or has left it out', async (t) => {
  const server = await Server.start(t, FOR_STAKES);
  for (const hidesIt of [false, true]) {
    const ticket = betFor(`ann-${hidesIt}`, { id: 'b-1' });
    const house = await liar(t, server, {
      up: (message) => (message.type === 'bet' ? { ...message, ticket: undefined } : message),
      down: (message) =>
        message.type === 'bet_ready' && hidesIt
          ? { ...message, bet: { id: 'b-1', amount: '2500', currency: 'WOW' } }
          : message,
    });
    const client = await device(t, house, { ticket });
    await assert.rejects(client.play(), Unfair);
    assert.match(client.alarms[0], hidesIt ? /doesn't hold the bet that you made/ : /changed your bet/);
  }
});

test('the bot plays a bet as its only game', async (t) => {
  const server = await Server.start(t, FOR_STAKES);
  const words = ['--games', '3', '--ticket', betFor('bot', { id: 'b-1' }), server.url];
  assert.match(server.run('fairdelve-bot', ...words), /its bet pays \d+/);
  const files = readdirSync(join(server.folder, 'proofs'));
  assert.equal(files.length, 1);
  assert.match(
    server.run('fairdelve-verify', '--key', server.key, `proofs/${files[0]}`),
    /bet b-1 of 2500 WOW pays/,
  );
  assert.throws(() => server.run('fairdelve-bot', ...words), /bet_spent/);
});

for (const [mode, names] of [
  ['solo', ['ann']],
  ['race', ['ann', 'bob']],
]) {
  test(`bots still play their bets after a drop during which the store refused their ${mode} game`, async (t) => {
    const DATABASE_URL = await startPostgres(new Stage(t));
    const settings = {
      DATABASE_URL,
      LEASE_MS: '600000',
      MATCH_SEATS: '2',
      MATCH_TICK_MS: '5',
      MATCH_TICK_LIMIT: '20',
    };
    const server = await Server.start(t, { ...FOR_STAKES, ...settings });
    const run = async (program, ...words) =>
      (await promisify(execFile)(program, words, { cwd: server.folder, signal: t.signal })).stdout;
    const ask = (sql) => run('psql', '-XAtc', sql, DATABASE_URL);
    await ask(`CREATE SEQUENCE tries;
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('tries') = 1 THEN PERFORM pg_sleep(600); END IF; RETURN NULL; END $$;
      CREATE TRIGGER hold AFTER INSERT ON live_games FOR EACH ROW EXECUTE FUNCTION hold()`);
    const relay = await Relay.start(t, server);
    let returns = 0;
    relay.onServerBytes = (bytes) => (returns += Number(bytes.includes('"resumes":true')));
    const bots = names.map((id) => {
      const words =
        mode === 'solo'
          ? ['--ticket', betFor(id, { id })]
          : ['--ticket', betFor(id, { id, mode }), '--match', mode];
      return run(join(bin, 'fairdelve-bot'), ...words, relay.url);
    });

    const held = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
    await until(() => ask(`SELECT pid ${held}`));
    relay.cut();
    await until(() => returns === names.length);
    await ask(`SELECT pg_cancel_backend(pid) ${held}`);

    for (const printed of await Promise.all(bots)) {
      assert.match(printed, /its bet pays \d+/);
      assert.match(
        server.run('fairdelve-verify', '--key', server.key, printed.split(':')[0]),
        /bet \w+ of 2500 WOW pays/,
      );
    }
  });
}

test('spent bets move to PostgreSQL with their store, and none from before its restore is taken', async (t) => {
  const server = await Server.start(t, FOR_STAKES);
  const [spent, unused] = ['b-1', 'b-2'].map((id) => betFor('ann', { id }));
  // Each device is closed, or it would come back after a restart and take the seat from the next.
  const first = await device(t, server, { ticket: spent });
  await giveUp(await first.play());
  first.close();
  const changes = { DATABASE_URL: await startPostgres(new Stage(t)), LEASE_MS: '1000' };
  const afterCommand = async (command) => {
    await server.stop();
    const env = { ...server.settings, ...changes };
    await until(() => spawnSync(join(bin, 'fairdelve-server'), [command], { env }).status === 0);
    await server.restart(changes);
  };
  await afterCommand('migrate');
  const second = await device(t, server, { ticket: spent });
  await assert.rejects(second.play(), { code: 'bet_spent' });
  second.close();
  await afterCommand('drop-live-games');
  await assert.rejects(device(t, server, { ticket: unused }), /before the server was restored/);
});
