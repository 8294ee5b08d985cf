#include <nlohmann/json.hpp>

#include "tests/e2e/nodes.hpp"

namespace fairdelve::server {
namespace {

using Cluster = Nodes;
using ::testing::AllOf;

/// Passes over the rest.
void await_message(Client& client, std::string_view beginning) {
  while (!client.hear().front().starts_with(beginning)) {
  }
}

void begin_match(Client& first, Client& second) {
  for (Client* client : {&first, &second}) await_message(*client, "fairness_offer");
  for (Client* client : {&first, &second}) client->send(client->seal());
  for (Client* client : {&first, &second}) {
    await_message(*client, "roster");
    client->send(client->acceptance());
  }
  for (Client* client : {&first, &second}) await_message(*client, "game_update 0");
}

TEST_F(Cluster, RelaysAPlayerToTheirGameAndPlaysTheNextWhereTheyAre) {
  add_nodes(2);
  Client player(nodes[0], {.name = "Zoë"});
  player.start_game();
  player.wait_a_turn();
  player.turn_to(nodes[1]);
  EXPECT_EQ(player.resume()->close_code(), 4001);
  player.wait_a_turn();
  EXPECT_EQ(player.say(protocol::ReceiptRequest{}), "receipt");
  EXPECT_EQ(player.say(protocol::UnknownMessage{"dance"}), "error unknown_type");
  EXPECT_EQ(owner_of(player.game_id()), nodes[0].url());
  const std::string live_dump = database.dump();
  player.forfeit();
  EXPECT_THAT(live_dump,
              AllOf(HasSubstr(player.game_id()), Not(HasSubstr(player.result()["serverSeed"].text()))));
  EXPECT_THAT(get(nodes[1], "/api/verify/" + player.game_id()).body, HasSubstr("checkpoint"));
  await_answer("SELECT count(*) FROM histories", "1");
  EXPECT_THAT(get(nodes[1], "/api/players/" + player.player_id()).body,
              AllOf(HasSubstr(R"(Zo\u00eb)"), HasSubstr("forfeit")));

  // Both are sent before the session has moved.
  player.send(protocol::OfferRequest{});
  player.send(protocol::Forfeit{});
  EXPECT_THAT(player.hear(2), ElementsAre("fairness_offer", "error no_game"));
  player.start_game();
  EXPECT_EQ(owner_of(player.game_id()), nodes[1].url());
  for (const char* path : {"/api/players/%00", "/api/players/%ff", "/api/verify/nothing"}) {
    EXPECT_EQ(get(nodes[0], path).status, 404) << path;
  }
}

TEST_F(Cluster, GivesAPlayerOneConnectionAndOneGame) {
  add_nodes(2);
  Client player(nodes[0]);
  // Of two hellos in one millisecond, neither is the later.
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  player.turn_to(nodes[1]);
  EXPECT_EQ(player.reconnect()->close_code(), 4001);

  // As if the notice of that takeover had been lost.
  Client other(nodes[0]);
  other.start_game();
  database.ask(fmt::format("INSERT INTO players VALUES ('{}', NULL, '{}', FALSE, FALSE)", player.player_id(),
                           other.game_id()));
  player.say(protocol::OfferRequest{});
  player.send(player.acceptance());
  EXPECT_EQ(player.socket().close_code(), 1012);
  EXPECT_EQ(database.ask("SELECT count(*) FROM live_games"), "1");
  other.wait_a_turn();
}

TEST_F(Cluster, TakesNoSessionFromWhoeverLacksItsSecret) {
  add_nodes(1);
  testing::WebSocketClient stranger(nodes[0].port());
  stranger.send('!' + std::string(64, '0') + R"({"playerId":"somebody"})");
  EXPECT_THAT(stranger.next(), HasSubstr("bad_message"));
}

TEST_F(Cluster, HasOneQueueAndShowsAMatchOnEveryNode) {
  add_nodes(3);
  Client ada(nodes[0], {.name = "Ada"});
  Client bo(nodes[1]);
  for (Client* client : {&ada, &bo}) client->send(protocol::MatchJoin{"race"});
  begin_match(ada, bo);
  std::deque<Client> spectators;
  for (RunningServer& node : nodes) {
    EXPECT_EQ(spectators.emplace_back(node).say(protocol::Spectate{"nothing"}), "error no_game");
    EXPECT_EQ(spectators.back().say(protocol::Spectate{ada.game_id()}), "game_start resumed");
  }
  for (RunningServer& node : nodes) {
    EXPECT_TRUE(testing::eventually(
        [&] { return get(node, "/api/live").body.find(R"("spectators":3)") != std::string::npos; }));
    EXPECT_THAT(get(node, "/api/live").body,
                AllOf(HasSubstr(ada.game_id()), HasSubstr("Ada"), HasSubstr(R"("mode":"race")")));
  }
  for (Client* client : {&ada, &bo}) client->send(protocol::Forfeit{});
  for (Client* client : {&ada, &bo, &spectators[0], &spectators[1], &spectators[2]}) {
    await_message(*client, "game_over");
  }

  bo.turn_to(nodes[2]);
  bo.reconnect();
  ada.send(protocol::MatchRematch{ada.game_id()});
  await_message(bo, "match_invite");
  bo.send(protocol::MatchRematch{bo.game_id()});
  begin_match(ada, bo);
}

TEST_F(Cluster, EndsAnOrphanAtItsBlockThoughNobodyComesBack) {
  add_nodes(2, {{"GAME_START_GRACE_MS", "6000"}, {"BLOCK_TIME_MS", "200"}, {"LEASE_MS", "1000"}});
  Client player(nodes[0]);
  player.start_game();
  nodes[0].stop(SIGKILL);
  await_answer("SELECT outcome FROM finished_games", "timeout");
  player.turn_to(nodes[1]);
  player.reconnect();
  EXPECT_THAT(player.hear(), ElementsAre("game_over timeout"));
}

TEST_F(Cluster, IsHeldUpByNoDamagedGame) {
  add_nodes(2, {{"LEASE_MS", "1000"}});
  std::array players{Client(nodes[0]), Client(nodes[0]), Client(nodes[0])};
  for (Client& player : players) {
    player.start_game();
    player.wait_a_turn();
    player.wait_a_turn();
  }
  database.ask(fmt::format("DELETE FROM kept_turns WHERE turn = 0 AND game_id = '{}'", players[0].game_id()));
  database.ask(
      fmt::format("UPDATE live_games SET offer = substr(offer, 9) WHERE id = '{}'", players[1].game_id()));
  EXPECT_THAT(get(nodes[1], "/api/live").body, HasSubstr(players[2].game_id()));
  nodes[0].stop(SIGKILL);
  players[2].turn_to(nodes[1]);
  players[2].resume();
  players[2].forfeit();
  await_answer("SELECT count(*) FROM histories", "1");

  nodes[0].start();
  await_answer("SELECT count(*) FROM dropped_games", "2");
  for (const int damaged : {0, 1}) Client(nodes[0], players.at(damaged).hello()).start_game();
}

TEST_F(Cluster, PlaysOnWhenALaterReleaseAddsColumns) {
  add_nodes(2);
  Client player(nodes[0]);
  player.start_game();
  player.wait_a_turn();
  const std::string live = get(nodes[1], "/api/live").body;
  database.ask("ALTER TABLE live_games ADD later bigint DEFAULT 77; ALTER TABLE kept_turns ADD later bigint");
  for (RunningServer& node : nodes) EXPECT_EQ(get(node, "/api/live").body, live);
  nodes[0].stop(SIGTERM);
  player.turn_to(nodes[1]);
  player.resume();
  player.forfeit();
  EXPECT_EQ(player.result_moves(), "W");
}

TEST_F(Cluster, LeavesNobodyInAQueueThatHasMoved) {
  add_nodes(1, {{"DRAIN_SECONDS", "3600"}});
  Client slow(nodes[0]);
  slow.start_game();
  std::array pair{Client(nodes[0]), Client(nodes[0])};
  for (Client& client : pair) client.send(protocol::MatchJoin{"race"});
  for (Client& client : pair) await_message(client, "fairness_offer");
  add_nodes(1);
  nodes[0].process().signal(SIGTERM);
  await_answer("SELECT count(*) FROM leases WHERE is_draining", "1");
  pair[1].send(protocol::MatchLeave{});
  EXPECT_EQ(pair[0].socket().close_code(), 1012);
}

TEST_F(Cluster, LetsAPausedNodeThatWakesStoreAndTellNothing) {
  add_nodes(2, {{"LEASE_MS", "1000"}});
  Client player(nodes[0]);
  player.start_game();
  player.wait_a_turn();
  nodes[0].process().pause();
  player.turn_to(nodes[1]);
  const auto stale = player.resume();
  EXPECT_EQ(owner_of(player.game_id()), nodes[1].url());
  for (const protocol::ClientMessage& message :
       std::vector<protocol::ClientMessage>{protocol::ReceiptRequest{}, move_on(1), protocol::Forfeit{}}) {
    stale->send(protocol::write_client_message(message));
  }
  nodes[0].process().resume();
  while (const auto told = stale->next_or_end()) EXPECT_THAT(*told, HasSubstr(R"("code":"unavailable")"));
  EXPECT_EQ(database.ask("SELECT count(*) FROM kept_turns"), "1");

  await_answer("SELECT count(*) FROM leases", "2");
  player.wait_a_turn();
  player.forfeit();
  EXPECT_EQ(player.result_moves(), "WW");
  EXPECT_EQ(audit(nodes[1].url()).status, 0);
}

TEST_F(Cluster, RefusesMovesWhileTheDatabaseIsAwayAndThenPlaysOn) {
  add_nodes(2, {{"LEASE_MS", "4000"}});
  Client player(nodes[0]);
  player.start_game();
  const std::string epochs = database.ask("SELECT array_agg(epoch ORDER BY epoch) FROM leases");
  database.crash();
  EXPECT_EQ(player.say(move_on(0)), "error unavailable");
  EXPECT_EQ(player.say(protocol::ReceiptRequest{}), "error unavailable");
  await_readiness(nodes[1], false);
  // By then every lease has run out.
  std::this_thread::sleep_for(std::chrono::milliseconds(4200));
  database.start();
  for (RunningServer& node : nodes) await_readiness(node);
  player.wait_a_turn();
  EXPECT_EQ(database.ask("SELECT array_agg(epoch ORDER BY epoch) FROM leases"), epochs);
}

TEST_F(Cluster, StartsNewGamesElsewhereWhileANodeDrains) {
  add_nodes(2, {{"DRAIN_SECONDS", "3600"}});
  Client slow(nodes[0]);
  slow.start_game();
  nodes[0].process().signal(SIGTERM);
  await_answer("SELECT count(*) FROM leases WHERE is_draining", "1");
  Client newcomer(nodes[0]);
  // Until both nodes have read that.
  ASSERT_TRUE(testing::eventually([&] {
    newcomer.say(protocol::OfferRequest{});
    return newcomer.say(newcomer.acceptance()) == "game_start";
  }));
  EXPECT_EQ(owner_of(newcomer.game_id()), nodes[1].url());
  EXPECT_EQ(nodes[0].stop(SIGTERM).status, 0);
  EXPECT_EQ(database.ask("SELECT count(*) FROM leases"), "1");
  slow.turn_to(nodes[1]);
  slow.resume();
}

TEST_F(Cluster, IsMadeOnceByNodesThatStartTogetherAndRefusesAnotherSecret) {
  testing::Command command{.program = testing::program("server"),
                           .environment = node_settings({{"PORT", "0"}})};
  std::deque<testing::ChildProcess> starting;
  for (int i = 0; i < 4; ++i) starting.emplace_back(command);
  for (const testing::ChildProcess& node : starting) node.wait_for_line("listening on");
  EXPECT_EQ(database.ask("SELECT count(DISTINCT epoch) FROM leases"), "4");

  const auto expect_refusal = [&command](const char* variable, const std::string& value, const char* cause) {
    testing::Command changed = command;
    changed.environment[variable] = value;
    const testing::Finished refusal = testing::run(changed);
    EXPECT_EQ(refusal.status, 2);
    EXPECT_THAT(refusal.err, AllOf(HasSubstr(variable), HasSubstr(cause), Not(HasSubstr("hunter2"))));
  };
  const RunningServer stranger(calm());
  expect_refusal("SIGNING_KEY_FILE", stranger.data_dir() / "keys.json", "another key ring");
  expect_refusal("SIGNING_KEY_FILE", folder / "missing.json", "it is missing");
  expect_refusal("NODE_URL", "http://0.0.0.0:3000", "the other nodes");
  expect_refusal("DATABASE_URL", "postgres://me:hunter2%@[/games", "isn't of the form");
  const std::string own = "postgres://me:hunter2@127.0.0.1:1/games?sslmode=disable";
  expect_refusal("DATABASE_URL", own + "&schema=public", R"("schema" isn't one of PostgreSQL's)");
  expect_refusal("DATABASE_URL", own + "&pgbouncer", R"("pgbouncer" isn't one)");
  expect_refusal("DATABASE_URL", own + "&password=%hunter2", R"("password" has a value)");
  expect_refusal("DATABASE_URL", own + "&password=a&hunter2=b", "number 3 isn't one");
  expect_refusal("DATABASE_URL", own + "&user=me@corp&schema=public", R"("schema" isn't one)");
  expect_refusal("DATABASE_URL", own + "&ssl=false", "use sslmode");
  expect_refusal("DATABASE_URL", "host=127.0.0.1 port=1 schema=public", R"("schema" isn't one)");
  expect_refusal("DATABASE_URL", "host=127.0.0.1 password=a hunter2=b", "number 3 isn't one");
  database.ask("INSERT INTO fairdelve_migrations VALUES (99)");
  expect_refusal("DATABASE_URL", database.url(), "from a newer release");
}

TEST_F(Cluster, TakesOverAStoreWholeAndOnlyOnce) {
  RunningServer lone(calm());
  const auto run_with = [&](std::vector<std::string> words, bool has_database = true) {
    testing::Command command = lone.command();
    command.arguments = std::move(words);
    if (has_database) command.environment["DATABASE_URL"] = database.url();
    return testing::run(command);
  };
  ASSERT_EQ(
      testing::run({.program = testing::program("bot"), .arguments = {lone.url(), "--players", "5"}}).status,
      0);
  Client player(lone, {.name = "rude"});
  player.start_game();
  player.wait_a_turn();
  run_with({"hide-name", player.player_id()}, false);
  EXPECT_THAT(run_with({"migrate"}).err, HasSubstr("another server is using it"));
  lone.stop(SIGKILL);
  lone.start();
  const std::string board =
      "/api/leaderboards/" +
      base::Json::parse(get(lone, "/api/leaderboards").body)["ruleSets"][0]["id"].get<std::string>() +
      "/fastest";
  std::map<std::string, std::string> pages;
  for (const std::string& path : std::vector<std::string>{
           board, "/api/leaderboards", "/api/results", "/api/transparency", "/api/proofs",
           "/log/tile/0/000.p/18", "/api/players/" + player.player_id()}) {
    pages[path] = get(lone, path).body;
  }
  ASSERT_EQ(audit(lone.url()).status, 0);
  lone.stop(SIGTERM);

  EXPECT_THAT(run_with({}).err, HasSubstr("run fairdelve-server migrate first"));
  EXPECT_THAT(run_with({"migrate"}).out, HasSubstr("Moved 5 finished games and 1 live game,"));
  EXPECT_THAT(run_with({"migrate"}).out, HasSubstr("had moved everything already"));
  RunningServer other(calm());
  other.stop(SIGTERM);
  other.command().arguments = {"migrate"};
  other.command().environment["DATABASE_URL"] = database.url();
  EXPECT_THAT(testing::run(other.command()).err, HasSubstr("it isn't empty"));
  EXPECT_THAT(run_with({}, false).err, HasSubstr("it has moved to PostgreSQL"));
  EXPECT_THAT(run_with({"backup", folder / "backup"}).err, HasSubstr("PostgreSQL's own tools"));

  lone.command().environment["DATABASE_URL"] = database.url();
  lone.start();
  for (const auto& [path, body] : pages) EXPECT_EQ(get(lone, path).body, body) << path;
  player.resume();
  player.wait_a_turn();
  player.forfeit();
  await_answer("SELECT count(*) FROM histories", "6");
  EXPECT_THAT(get(lone, "/api/results?limit=9").body, HasSubstr(player.game_id() + R"(","generator")"));
  EXPECT_EQ(run_with({"hide-name", "--undo", player.player_id()}).status, 0);
  EXPECT_THAT(get(lone, "/api/players/" + player.player_id()).body, HasSubstr("rude"));

  player.start_game();
  EXPECT_THAT(run_with({"drop-live-games"}).err, HasSubstr("a node is running"));
  lone.stop(SIGTERM);
  EXPECT_THAT(run_with({"drop-live-games"}).out, HasSubstr(player.game_id()));
  lone.start();
  const base::Json report = base::Json::parse(audit(lone.url()).out);
  EXPECT_EQ(report["findingsByKind"].dump(), R"({"restarted":1})");
  EXPECT_EQ(report["restarts"][0]["gone"], 0);
  EXPECT_EQ(report["figures"]["dropped"], 1);
}

}  // namespace
}  // namespace fairdelve::server
