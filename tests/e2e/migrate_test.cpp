// Moving a store to PostgreSQL, when that goes wrong.

#include "base/sql/sqlite.hpp"
#include "tests/e2e/database_relay.hpp"
#include "tests/e2e/nodes.hpp"

namespace fairdelve::server {
namespace {

class Migrate : public Nodes {
 protected:
  Migrate() {
    player.start_game();
    player.forfeit();
    player.start_game();
    player.wait_a_turn();
    player.wait_a_turn();
    lone.stop(SIGTERM);
    begin_afresh();
  }

  /// With the store as it was, and an empty database.
  void begin_afresh() {
    std::filesystem::remove_all(folder / "data");
    std::filesystem::copy(lone.data_dir(), folder / "data");
    empty_database();
  }

  void empty_database() const { database.ask("DROP SCHEMA public CASCADE; CREATE SCHEMA public"); }

  testing::Environment moved_settings() const {
    return calm({{"DATA_DIR", folder / "data"}, {"DATABASE_URL", database.url()}, {"PORT", "0"}});
  }

  testing::Command migration(const std::string& url) const {
    testing::Command command{testing::program("server"), {"migrate"}, moved_settings()};
    command.environment["DATABASE_URL"] = url;
    return command;
  }

  /// Kills it as it waits for the answer to the request of that number, which never arrives. Returns how many
  /// it made.
  int migrate_until_request(int fatal) {
    std::atomic<int> requests = 0;
    DatabaseRelay relay(database.port());
    relay.fall_silent_when([&](std::string& sent) {
      if (!sent.ends_with(DatabaseRelay::kSync) || ++requests != fatal) return false;
      sent.clear();
      return true;
    });
    testing::ChildProcess moving(migration(relay.url()));
    EXPECT_TRUE(testing::eventually([&] { return relay.has_fallen_silent() || !moving.is_running(); }));
    return requests;
  }

  /// Whether a server starts with those settings. If it does, it must have the games.
  bool starts_with_games(const testing::Environment& settings) const {
    testing::ChildProcess server({.program = testing::program("server"), .environment = settings});
    const auto is_listening = [&] { return server.out().find("listening on") != std::string::npos; };
    EXPECT_TRUE(testing::eventually([&] { return is_listening() || !server.is_running(); }));
    if (!is_listening()) {
      EXPECT_THAT(server.wait().err, HasSubstr("run fairdelve-server migrate"));
      return false;
    }
    if (settings.contains("DATABASE_URL")) {
      EXPECT_EQ(database.ask("SELECT count(*) FROM finished_games"), "1");
    }
    server.signal(SIGINT);
    server.wait();
    return true;
  }

  RunningServer lone{calm()};
  Client player{lone};
};

TEST_F(Migrate, ThatIsKilledAtAnyPointIsCompletedByTheNextAndNoServerStartsEmpty) {
  const int requests = migrate_until_request(0);
  for (const int fatal : {requests - 1, requests, requests - 2, requests / 2}) {
    SCOPED_TRACE(fmt::format("killed at request {} of {}", fatal, requests));
    begin_afresh();
    migrate_until_request(fatal);

    testing::Environment on_sqlite = moved_settings();
    on_sqlite.erase("DATABASE_URL");
    testing::Environment other_node = moved_settings();
    other_node["DATA_DIR"] = folder / "other";
    other_node["SIGNING_KEY_FILE"] = folder / "data" / "keys.json";
    const bool has_arrived = starts_with_games(moved_settings());
    EXPECT_EQ(starts_with_games(other_node), has_arrived);
    EXPECT_FALSE(starts_with_games(on_sqlite) && has_arrived);

    const testing::Finished next = testing::run(migration(database.url()));
    ASSERT_EQ(next.status, 0) << next.err;
    EXPECT_EQ(database.ask("SELECT (SELECT count(*) FROM finished_games), count(*) FROM kept_turns"), "1|2");
    EXPECT_TRUE(starts_with_games(moved_settings()));
  }
}

TEST_F(Migrate, GoesIntoADatabaseOnWhichANodeHasStartedButNoGame) {
  add_nodes(1);
  EXPECT_THAT(testing::run(migration(database.url())).err, HasSubstr("a node is running on it"));
  nodes[0].stop(SIGTERM);
  EXPECT_FALSE(starts_with_games(moved_settings()));
  EXPECT_THAT(testing::run(migration(database.url())).out,
              HasSubstr("Moved 1 finished game and 1 live game,"));
  const RunningServer node(moved_settings());
  player.turn_to(node);
  player.resume();
  player.forfeit();
}

TEST_F(Migrate, ForASecondTimeResumesNoGameWhoseSeedMayBePublic) {
  ASSERT_EQ(testing::run(migration(database.url())).status, 0);
  EXPECT_THAT(testing::run(migration(database.url())).out, HasSubstr("had moved everything already"));
  // As it was left, as a kill after the copy leaves it, and as the first release left it either way.
  for (const char* mark : {"value", "substr(value, 6)", "'to PostgreSQL'"}) {
    SCOPED_TRACE(mark);
    base::sql::Sqlite(folder / "data" / "fairdelve.sqlite")
        .run_script(fmt::format("UPDATE meta SET value = {} WHERE name = 'moved'", mark));
    empty_database();
    EXPECT_THAT(testing::run(migration(database.url())).out, HasSubstr("its live games are dropped"));
    EXPECT_EQ(database.ask("SELECT id FROM dropped_games"), player.game_id());
  }
}

TEST_F(Migrate, TakesAlongWhatALiveGameIsOwed) {
  lone.start();
  player.resume();
  player.wait_a_turn();
  lone.stop(SIGTERM);
  begin_afresh();
  ASSERT_EQ(testing::run(migration(database.url())).status, 0);
  base::sql::Sqlite store(lone.data_dir() / "fairdelve.sqlite");
  EXPECT_EQ(database.ask("SELECT sheet FROM timesheets"), store.text("SELECT sheet FROM timesheets"));
  EXPECT_EQ(database.ask("SELECT served FROM timesheets WHERE sheet != ''"),
            store.text("SELECT value FROM meta WHERE name = 'served_until'"));
}

TEST_F(Migrate, IsNotStoppedByADamagedGame) {
  base::sql::Sqlite(folder / "data" / "fairdelve.sqlite").run("UPDATE journal SET turn = 0");
  EXPECT_THAT(testing::run(migration(database.url())).out, HasSubstr("Dropped the game " + player.game_id()));
  const RunningServer node(moved_settings());
  EXPECT_THAT(get(node, "/api/results?dropped=1").body, HasSubstr(player.game_id()));
}

}  // namespace
}  // namespace fairdelve::server
