// What both stores must do.

#include <future>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "net/core/event_loop.hpp"
#include "server/cluster/cluster_store.hpp"
#include "server/store/postgres/postgres_tables.hpp"
#include "server/store/postgres/schema.hpp"
#include "server/store/sqlite/sqlite_tables.hpp"
#include "server/store/threaded_store.hpp"
#include "tests/server/stored_games.hpp"
#include "tests/support/database_server.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

/// A node's first connection, on a new database unless it is given one.
struct PostgresNode {
  explicit PostgresNode(const testing::DatabaseServer& server)
      : tables(std::make_unique<PostgresTables>(PostgresOptions{server.url()}, lease)) {
    tables->database().transact([this] { prepare_postgres_schema(tables->database()); });
    tables->take_lease("http://node");
  }

  Lease lease{3'600'000};
  std::unique_ptr<PostgresTables> tables;
};

class EitherStore : public ::testing::TestWithParam<bool> {
 protected:
  EitherStore() {
    if (GetParam()) node.emplace(server.emplace());
    tables = node ? std::move(node->tables) : open();
  }

  /// Another connection to the same store.
  std::unique_ptr<Tables> open() {
    if (node) return std::make_unique<PostgresTables>(PostgresOptions{server->url()}, node->lease);
    return std::make_unique<SqliteTables>(folder / "store.sqlite");
  }

  void commit(const Batch& batch) { commit_to(*tables, batch); }

  /// From then on, the tables are its own.
  void start_threads() {
    if (node) {
      store = std::make_unique<ClusterStore>(std::make_unique<ThreadedStore>(std::move(tables)),
                                             std::make_unique<ThreadedStore>(open()), node->lease, log_lag);
    } else {
      store = std::make_unique<ThreadedStore>(std::move(tables));
    }
  }

  std::future<bool> write(Batch batch) {
    auto stored = std::make_shared<std::promise<bool>>();
    store->write(std::move(batch), loop, [stored](bool answer) { stored->set_value(answer); });
    return stored->get_future();
  }

  ask::Game::Answer find(const std::string& game_id) {
    auto found = std::make_shared<std::promise<std::optional<ask::Game::Answer>>>();
    store->look_up(ask::Game{game_id}, loop, [found](auto answer) { found->set_value(std::move(answer)); });
    return found->get_future().get().value();
  }

  void while_it_takes_no_write(const std::function<void()>& work) {
    if (!server) {
      sql::Sqlite(folder / "store.sqlite").transact(work);
      return;
    }
    server->ask("ALTER TABLE leases RENAME TO hidden");
    work();
    server->ask("ALTER TABLE hidden RENAME TO leases");
  }

  testing::TempFolder folder;
  std::optional<testing::DatabaseServer> server;
  std::optional<PostgresNode> node;
  std::unique_ptr<Tables> tables;
  net::EventLoop loop;
  LogLag log_lag;
  std::unique_ptr<Store> store;
};

INSTANTIATE_TEST_SUITE_P(Stores, EitherStore, ::testing::Bool(),
                         [](const auto& kind) { return kind.param ? "PostgreSQL" : "SQLite"; });

TEST_P(EitherStore, KeepsAServersLastSignOfLifeForEachGameUntilAnotherHasStoredItsTimesheet) {
  const auto hand_over = [this] {
    if (!node) {
      tables = open();
      return tables->live_games();
    }
    server.value().ask("DELETE FROM leases");
    tables.reset();
    std::vector<StoredGame> games = node.emplace(server.value()).tables->adopt({}, 2);
    tables = std::move(node->tables);
    std::ranges::sort(games, {}, [](const StoredGame& game) { return game.started.game_id; });
    return games;
  };
  const ServedUntil first{1500, {{100, 200}, {300, 1400}}, {{600, 900}}, {7, 50}};
  commit(start_of("early"));
  commit({start_of("late").front()});
  commit({ServedUntil{1000}});
  tables->commit(std::vector<Batch>{{ServedUntil{1200}}, {first}, {GraceBlockSeen{"early", "block"}}});
  for (const StoredGame& game : hand_over()) {
    EXPECT_EQ(game.served, first);
    EXPECT_EQ(game.timesheet, std::nullopt);
  }

  const ServedUntil second{9000};
  const Timesheet sheet{-20, 1600, 1700, {{100, 200}, {600, 900, 650}}};
  commit({TimesheetChanged{"early", sheet}, second});
  const std::vector<StoredGame> games = hand_over();
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[0].timesheet, sheet);
  EXPECT_EQ(games[0].served, second);
  EXPECT_EQ(games[1].served, first);

  commit({ServedUntil{20'000}});
  EXPECT_THAT(hand_over(), ElementsAre(::testing::Field(&StoredGame::served, second),
                                       ::testing::Field(&StoredGame::served, first)));
}

TEST(TimeRecords, ThatAreDamagedAreReadAsNone) {
  for (const char* text : {"", "12 3", "{}", R"({"time":1e99,"leadMs":1e99})"}) {
    EXPECT_EQ(ServedUntil::read(text), std::nullopt);
    EXPECT_EQ(Timesheet::read(text), std::nullopt);
  }
}

TEST_P(EitherStore, KeepsAGameFromItsStartToItsOneRow) {
  commit(start_of("game"));
  commit({PlayedTurn{"game", 0, "UL", 10}, PlayedTurn{"game", 1, "WR", 20}, GraceBlockSeen{"game", "block"}});
  const StoredGame live = open()->live_games().at(0);
  EXPECT_EQ(live.started.game_proof, (fairness::Statement{"promise", "signed too"}));
  EXPECT_THAT(live.moves, ElementsAre("UW", "LR"));
  EXPECT_EQ(live.last_accepted_at, 20);
  EXPECT_EQ(live.grace_block_json, "block");
  EXPECT_FALSE(tables->find_game("game").value().finished);

  commit({end_of("game")});
  EXPECT_TRUE(tables->live_games().empty());
  EXPECT_TRUE(tables->has_games());
  const auto found = tables->look_up(ask::LastGameOf{"player"});
  EXPECT_EQ(found.game.value().finished.value().proof_json, "proof");
  EXPECT_EQ(found.name, "it's \"Zoë\"; --");
  EXPECT_FALSE(tables->find_game("' OR 1 = 1 --"));
  EXPECT_THROW(commit({end_of("game")}), StoreError);
}

TEST_P(EitherStore, MarksOnlyThePlayersLatestEndingAsTold) {
  commit(start_of("first"));
  commit({end_of("first"), EndingTold{"player", "first"}});
  EXPECT_TRUE(tables->look_up(ask::LastGameOf{"player"}).was_ending_told);
  commit(start_of("second"));
  commit({end_of("second"), EndingTold{"player", "first"}});
  EXPECT_FALSE(tables->look_up(ask::LastGameOf{"player"}).was_ending_told);
}

TEST_P(EitherStore, TakesABatchWholeOrNotAtAll) {
  commit(start_of("game"));
  EXPECT_THROW(commit({PlayedTurn{"game", 0, "U", 1}, start_of("other")[0], start_of("game")[0]}),
               StoreError);
  EXPECT_FALSE(tables->find_game("other"));
  commit({PlayedTurn{"game", 0, "D", 2}});
  EXPECT_THAT(tables->live_games().at(0).moves, ElementsAre("D"));
}

TEST_P(EitherStore, ReportsAMissingTurnAndDoesNotReplayTheRest) {
  commit(start_of("game"));
  commit({PlayedTurn{"game", 0, "U", 1}, PlayedTurn{"game", 2, "U", 2}});
  const StoredGame game = tables->live_games().at(0);
  EXPECT_TRUE(game.lacks_a_turn);
  EXPECT_THAT(game.moves, ElementsAre("U"));
}

TEST_P(EitherStore, LogsADroppedGameOnceAndStillCountsAsHavingGames) {
  commit(start_of("game"));
  commit({PlayedTurn{"game", 0, "U", 1}, DroppedGame{"game"}});
  commit({DroppedGame{"game"}});
  EXPECT_THAT(tables->live_games(), IsEmpty());
  EXPECT_FALSE(tables->look_up(ask::LastGameOf{"player"}).game);
  EXPECT_EQ(tables->database().number("SELECT count(*) FROM log_queue WHERE kind = 'dropped'"), 1);
  EXPECT_TRUE(tables->has_games());
}

TEST_P(EitherStore, ShowsALookupEveryEarlierWrite) {
  start_threads();
  for (int i = 0; i < 20; ++i) {
    write(start_of(std::to_string(i)));
    EXPECT_TRUE(find(std::to_string(i)).game);
  }
}

TEST_P(EitherStore, RefusesWritesWhileItMustAndRecoversUnasked) {
  start_threads();
  ASSERT_TRUE(write(start_of("game")).get());
  ASSERT_TRUE(write({end_of("game")}).get());
  while_it_takes_no_write([this] {
    EXPECT_FALSE(write(start_of("next")).get());
    EXPECT_FALSE(store->is_healthy());
    EXPECT_TRUE(find("game").game.value().finished);
  });
  EXPECT_TRUE(testing::eventually([this] { return store->is_healthy(); }));
  EXPECT_TRUE(write(start_of("next")).get());
}

TEST_P(EitherStore, StoresWhatItWasAskedBeforeItStops) {
  start_threads();
  for (int i = 0; i < 50; ++i) write(start_of(std::to_string(i)));
  store->stop();
  EXPECT_EQ(open()->live_games().size(), 50);
}

class TwoNodes : public ::testing::Test {
 protected:
  TwoNodes() { commit_to(*first.tables, start_of("game")); }

  void end_first_lease() const {
    server.ask(fmt::format("DELETE FROM leases WHERE epoch = {}", first.lease.epoch()));
  }

  testing::DatabaseServer server;
  PostgresNode first{server};
  PostgresNode second{server};
};

TEST_F(TwoNodes, OwnAGameOneAtATimeAndTheFormerOwnerIsFenced) {
  commit_to(*first.tables, {PlayedTurn{"game", 0, "U", 1}});
  EXPECT_THROW(commit_to(*first.tables, {PlayedTurn{"game", 0, "D", 2}}), StoreError);
  EXPECT_THAT(second.tables->adopt({}, 9), IsEmpty());
  const std::vector batches{start_of("second seat"), Batch{start_of("nobody's")[0]}};
  EXPECT_THAT(second.tables->commit(batches), ElementsAre(0));
  EXPECT_TRUE(second.tables->find_game("nobody's"));

  end_first_lease();
  EXPECT_THAT(second.tables->adopt({"another", "game"}, 9), IsEmpty());
  EXPECT_THAT(second.tables->adopt({}, 9).at(0).moves, ElementsAre("U"));
  EXPECT_THROW(commit_to(*first.tables, {PlayedTurn{"game", 1, "D", 2}, end_of("game")}), StoreError);
  EXPECT_TRUE(first.lease.is_lost());
  EXPECT_THAT(second.tables->live_games().at(0).moves, ElementsAre("U"));
}

TEST_F(TwoNodes, GiveUpTheirLeasesIfTheDatabaseHasMoreOrFewerOfTheirCommitsThanTheyKnowOf) {
  server.ask(
      fmt::format("UPDATE leases SET commits = CASE epoch WHEN {} THEN 0 ELSE 1 END", first.lease.epoch()));
  for (PostgresNode* node : {&first, &second}) {
    EXPECT_THROW(node->tables->probe(), StoreError);
    EXPECT_TRUE(node->lease.is_lost());
  }
}

// It can't tell whether it has the game, which nobody would then run.
TEST_F(TwoNodes, GiveUpTheirLeaseIfAnAdoptionFailsInItsCommit) {
  end_first_lease();
  server.ask(
      "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS "
      "'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END'");
  server.ask(
      "CREATE CONSTRAINT TRIGGER hang_up AFTER UPDATE ON live_games INITIALLY DEFERRED "
      "FOR EACH ROW EXECUTE FUNCTION hang_up()");
  EXPECT_THROW(second.tables->adopt({}, 9), StoreError);
  EXPECT_TRUE(second.lease.is_lost());
}

TEST_F(TwoNodes, KeepTheirLeaseAndLeaveTheOrphanIfAnAdoptionFailsBeforeItsCommit) {
  end_first_lease();
  server.ask("ALTER TABLE timesheets RENAME TO hidden");
  EXPECT_THROW(second.tables->adopt({}, 9), StoreError);
  EXPECT_FALSE(second.lease.is_lost());
  server.ask("ALTER TABLE hidden RENAME TO timesheets");
  EXPECT_EQ(second.tables->adopt({}, 9).size(), 1);
}

TEST(StalledStandby, HidesACommitThatARestartOfThePrimaryMadeVisible) {
  testing::DatabaseServer primary;
  testing::DatabaseServer standby(testing::DatabaseServer::StandbyOf{primary});
  PostgresNode node(primary);
  commit_to(*node.tables, start_of("game"));
  standby.stall();
  auto ending = std::async(std::launch::async, [&] { commit_to(*node.tables, {end_of("game")}); });
  ASSERT_TRUE(testing::eventually([&] {
    return primary.ask("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") == "1";
  }));
  primary.crash();
  EXPECT_THROW(ending.get(), StoreError);
  primary.start();
  ASSERT_EQ(primary.ask("SELECT count(*) FROM finished_games"), "1");

  PostgresTables reader({primary.url()}, node.lease);
  EXPECT_THAT([&] { reader.look_up(ask::LastGameOf{"player"}); },
              ThrowsMessage<StoreError>(HasSubstr("may not be on the standby")));
}

TEST(LagOfTheLog, IsThatOfTheOldestLeafThatStillWaits) {
  LogLag lag;
  lag.note(log_tables::Queued{1, 5});
  ASSERT_TRUE(testing::eventually([&] { return lag.ms() >= 20; }));
  lag.note(log_tables::Queued{5, 9});
  EXPECT_GE(lag.ms(), 20);
  lag.note(std::nullopt);
  EXPECT_EQ(lag.ms(), 0);
}

}  // namespace
}  // namespace fairdelve::server
