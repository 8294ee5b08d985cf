// A cluster whose database has a real synchronous standby.

#include <future>

#include "tests/e2e/nodes.hpp"
#include "tests/support/refusal.hpp"

namespace fairdelve::server {
namespace {

class Standby : public Nodes {
 protected:
  Standby() {
    // The nodes must manage without a superuser's rights, and whatever the database's defaults are.
    database.ask(
        "CREATE ROLE node LOGIN; GRANT ALL ON SCHEMA public TO node; ALTER ROLE node SET synchronous_commit "
        "= local; "
        "ALTER ROLE node SET client_min_messages = error");
    add_nodes(2, {{"DATABASE_URL", fmt::format("postgresql://node@127.0.0.1:{},127.0.0.1:{}/postgres",
                                               database.port(), standby.port())}});
  }

  /// A trigger holds the forfeit meanwhile. Otherwise a heartbeat might get stuck ahead of it.
  void stall_standby_under_forfeit_of(Client& player) {
    database.ask(
        "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS "
        "'BEGIN PERFORM pg_sleep(600); RETURN NULL; EXCEPTION WHEN query_canceled THEN RETURN NULL; END'; "
        "CREATE TRIGGER hold AFTER INSERT ON finished_games FOR EACH ROW EXECUTE FUNCTION hold()");
    player.send(protocol::Forfeit{});
    const std::string held = " FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
    await_answer("SELECT count(*)" + held, "1");
    standby.stall();
    database.ask("SELECT pg_cancel_backend(pid)" + held);
  }

  /// A lone heartbeat goes on waiting, since its node would lose the lease and stop listening.
  void release_waiting_commits_by(const std::string& function) {
    database.ask(fmt::format(
        "WITH writers AS (SELECT pid, relation::regclass::text AS of FROM pg_locks "
        "WHERE mode = 'RowExclusiveLock') SELECT {}(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep' "
        "AND pid NOT IN (SELECT pid FROM writers WHERE of = 'heartbeats' "
        "EXCEPT SELECT pid FROM writers WHERE of = 'finished_games')",
        function));
  }

  /// Until the game is under a lease that holds, and the second node is ready and has it in play.
  void await_adoption(testing::DatabaseServer& primary, const Client& player) {
    ASSERT_TRUE(testing::eventually([&] {
      bool is_served = false;
      // A node doesn't listen while it starts afresh.
      testing::refusal_of([&] {
        is_served = get(nodes[1], "/health/ready").status == 200 &&
                    get(nodes[1], "/api/verify/" + player.game_id()).status == 409;
      });
      return is_served &&
             primary.ask(
                 "SELECT count(*) FROM live_games JOIN leases USING (epoch) WHERE expires_at > now()") == "1";
    }));
  }

  void expect_game_to_go_on_from_its_first_turn(Client& player) {
    player.turn_to(nodes[1]);
    player.resume();
    player.wait_a_turn();
    player.forfeit();
    EXPECT_EQ(player.result_moves(), "WW");
    EXPECT_EQ(audit(nodes[1].url()).status, 0);
  }

  void expect_nothing_shown_after_release_by(const std::string& function) {
    Client player(nodes[0]);
    player.start_game();
    player.wait_a_turn();
    stall_standby_under_forfeit_of(player);
    ASSERT_TRUE(testing::eventually([&] {
      release_waiting_commits_by(function);
      return database.ask(
                 "SELECT count(position) FROM finished_games WHERE EXISTS (SELECT FROM log_leaves WHERE kind "
                 "= 'result')") == "1";
    }));
    const std::string proof_path = "/api/verify/" + player.game_id();
    std::map<std::string, std::future<net::HttpResponse>> pages;
    for (const std::string& path :
         std::vector<std::string>{proof_path, "/api/results", "/api/proofs", "/log/checkpoint",
                                  "/api/players/" + player.player_id()}) {
      pages[path] = std::async(std::launch::async, [this, path] { return get(nodes[1], path); });
    }
    for (auto& [path, page] : pages) EXPECT_EQ(page.get().status, 503) << path;
    if (const auto told = player.socket().next_or_end()) {
      EXPECT_THAT(*told, HasSubstr(R"("code":"unavailable")"));
    }

    database.crash();
    standby.promote();
    standby.ask("DROP FUNCTION hold CASCADE");
    await_adoption(standby, player);
    expect_game_to_go_on_from_its_first_turn(player);
  }

  testing::DatabaseServer standby{testing::DatabaseServer::StandbyOf{database}};
};

TEST_F(Standby, ThatStallsKeepsAnEndingSecretThoughItsSessionIsEnded) {
  expect_nothing_shown_after_release_by("pg_terminate_backend");
}

TEST_F(Standby, ThatStallsKeepsAnEndingSecretThoughItsWaitIsCancelled) {
  expect_nothing_shown_after_release_by("pg_cancel_backend");
}

TEST_F(Standby, ThatStallsUnderACancelledHeartbeatCostsTheLeaseButNoGame) {
  Client player(nodes[0]);
  player.start_game();
  player.wait_a_turn();
  const std::string epoch = database.ask("SELECT epoch FROM live_games");
  standby.stall();
  ASSERT_TRUE(testing::eventually([&] {
    database.ask("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
    return std::ranges::all_of(nodes, [](RunningServer& node) {
      return node.process().err().find("starting afresh") != std::string::npos;
    });
  }));
  standby.end_stall();
  await_answer("SELECT epoch > " + epoch + " FROM live_games");
  await_adoption(database, player);
  expect_game_to_go_on_from_its_first_turn(player);
}

TEST_F(Standby, ThatStallsLeavesNoLookupsWaitingInTheDatabaseAndServesAgainWhenItIsBack) {
  Client player(nodes[0]);
  player.start_game();
  player.forfeit();
  const std::string proof_path = "/api/verify/" + player.game_id();
  standby.stall();
  const std::string lookups =
      "FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query LIKE '%pg_logical_emit_message%'";
  await_answer("SELECT count(*) > 0 " + lookups);
  await_answer(
      fmt::format("SELECT count(*) {} AND pid = {}", lookups, database.ask("SELECT min(pid) " + lookups)),
      "0");
  standby.end_stall();
  EXPECT_TRUE(testing::eventually([&] { return get(nodes[1], proof_path).status == 200; }));
}

}  // namespace
}  // namespace fairdelve::server
