#include <future>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "net/event_loop.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite_store.hpp"
#include "tests/support/patience.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::server {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Batch start_of(const std::string& game_id) {
  const fairness::Statement offer{R"({"serverKey":"key","rules":{}})", "signed"};
  return {StartedGame{game_id, offer, fairness::Statement{"promise", "signed too"}, "sealed"},
          SeatTaken{{"player", "it's \"Zoë\"; --"}, game_id}};
}

FinishedGame end_of(const std::string& game_id) {
  FinishedGame game{game_id, "forfeit", 5, "proof", "{}"};
  game.leaf = {"result", game_id, "hash", "forfeit"};
  return game;
}

class StoreFile : public ::testing::Test {
 protected:
  static void commit(Tables& tables, Batch batch) { tables.commit({&batch, 1}); }

  void expect_refused_untouched(const std::string& cause) {
    const std::string before = folder.read(file);
    EXPECT_THAT([this] { Tables{file}; }, ThrowsMessage<StoreError>(HasSubstr(cause)));
    EXPECT_EQ(folder.read(file), before);
  }

  testing::TempFolder folder;
  std::filesystem::path file = folder / "store.sqlite";
};

TEST_F(StoreFile, HasWalFullSyncAndAVersionWhetherNewOrNot) {
  for (int opening = 0; opening < 2; ++opening) {
    sql::Sqlite database(file);
    database.run_script("PRAGMA synchronous = OFF");
    prepare_schema(database);
    EXPECT_EQ(database.number("SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    EXPECT_EQ(database.number("PRAGMA synchronous"), 2);
    EXPECT_EQ(database.number("PRAGMA user_version"), 3);
  }
}

TEST_F(StoreFile, FromANewerReleaseIsRefused) {
  Tables{file}.probe();
  sql::Sqlite(file).run_script("PRAGMA user_version = 99");
  expect_refused_untouched("schema version 99, from a newer release");
}

TEST_F(StoreFile, OfAnotherProgramIsRefused) {
  sql::Sqlite(file).run_script("CREATE TABLE recipes (name TEXT)");
  expect_refused_untouched("another program's database");
  sql::Sqlite(file).run_script("PRAGMA user_version = 1");
  expect_refused_untouched("another program's database");
}

TEST_F(StoreFile, ThatIsNoDatabaseIsRefused) {
  folder.write(file, std::string(4096, 'x'));
  expect_refused_untouched("not a database");
}

TEST_F(StoreFile, KeepsAGameFromItsStartToItsOneRow) {
  Tables tables(file);
  commit(tables, start_of("game"));
  commit(tables, {PlayedTurn{"game", 0, "UL", 10}, PlayedTurn{"game", 1, "WR", 20}});
  const StoredGame live = Tables(file).live_games().at(0);
  EXPECT_EQ(live.started.game_proof, (fairness::Statement{"promise", "signed too"}));
  EXPECT_THAT(live.moves, ElementsAre("UW", "LR"));
  EXPECT_EQ(live.last_accepted_at, 20);
  EXPECT_FALSE(tables.find_game("game").value().finished);

  commit(tables, {end_of("game")});
  EXPECT_TRUE(tables.live_games().empty());
  EXPECT_TRUE(tables.has_games());
  EXPECT_EQ(tables.look_up(ask::LastGameOf{"player"}).game.value().finished.value().proof_json, "proof");
  EXPECT_FALSE(tables.find_game("' OR 1 = 1 --"));
}

TEST_F(StoreFile, MarksOnlyThePlayersLatestEndingAsTold) {
  Tables tables(file);
  commit(tables, start_of("first"));
  commit(tables, {end_of("first"), EndingTold{"player", "first"}});
  EXPECT_TRUE(tables.look_up(ask::LastGameOf{"player"}).game.value().ending_told);
  commit(tables, start_of("second"));
  commit(tables, {end_of("second"), EndingTold{"player", "first"}});
  EXPECT_FALSE(tables.look_up(ask::LastGameOf{"player"}).game.value().ending_told);
}

TEST_F(StoreFile, TakesABatchWholeOrNotAtAll) {
  Tables tables(file);
  commit(tables, start_of("game"));
  EXPECT_THROW(commit(tables, {PlayedTurn{"game", 0, "U", 1}, start_of("other")[0], start_of("game")[0]}),
               StoreError);
  EXPECT_FALSE(tables.find_game("other"));
  commit(tables, {PlayedTurn{"game", 0, "D", 2}});
  EXPECT_THAT(tables.live_games().at(0).moves, ElementsAre("D"));
}

TEST_F(StoreFile, WithAMissingTurnIsReportedAndNotReplayed) {
  Tables tables(file);
  commit(tables, start_of("game"));
  commit(tables, {PlayedTurn{"game", 0, "U", 1}, PlayedTurn{"game", 2, "U", 2}});
  EXPECT_THAT([&] { tables.live_games(); }, ThrowsMessage<StoreError>(HasSubstr("game game are damaged")));
}

TEST_F(StoreFile, TrimsItsJournalAndKeepsLiveGamesWhole) {
  Tables tables(file);
  commit(tables, start_of("long"));
  std::string played;
  for (int round = 0; round < 60; ++round) {
    const std::string brief = fmt::format("brief {}", round);
    Batch batch = start_of(brief);
    for (int turn = 0; turn < 100; ++turn) {
      batch.emplace_back(PlayedTurn{brief, turn, "W", round});
      batch.emplace_back(PlayedTurn{"long", static_cast<int>(played.size()), {"UDLRW"[turn % 5]}, round});
      played += "UDLRW"[turn % 5];
    }
    batch.emplace_back(end_of(brief));
    commit(tables, batch);
    ASSERT_THAT(tables.live_games().at(0).moves, ElementsAre(played));
  }
  sql::Sqlite database(file);
  EXPECT_LT(database.number("SELECT count(*) FROM journal"), 2000);
  commit(tables, {end_of("long")});
  EXPECT_EQ(database.number("SELECT count(*) FROM kept_turns"), 0);
}

class StoreThread : public StoreFile {
 protected:
  std::future<bool> write(Batch batch) {
    auto stored = std::make_shared<std::promise<bool>>();
    store.write(std::move(batch), loop, [stored](bool answer) { stored->set_value(answer); });
    return stored->get_future();
  }

  Lookup find(const std::string& game_id) {
    auto found = std::make_shared<std::promise<Lookup>>();
    store.look_up(ask::Game{game_id}, loop, [found](Lookup answer) { found->set_value(std::move(answer)); });
    return found->get_future().get();
  }

  net::EventLoop loop;
  SqliteStore store{Tables(file)};
};

TEST_F(StoreThread, ShowsALookupEveryEarlierWrite) {
  for (int i = 0; i < 20; ++i) {
    write(start_of(std::to_string(i)));
    EXPECT_TRUE(find(std::to_string(i)).game);
  }
}

TEST_F(StoreThread, RefusesWritesWhileTheFileIsLockedAndRecoversUnasked) {
  ASSERT_TRUE(write(start_of("game")).get());
  sql::Sqlite(file).transact([this] {
    EXPECT_FALSE(write({end_of("game")}).get());
    EXPECT_FALSE(store.is_healthy());
    EXPECT_FALSE(find("game").game.value().finished);
  });
  EXPECT_TRUE(testing::eventually([this] { return store.is_healthy(); }));
  EXPECT_TRUE(write({end_of("game")}).get());
}

TEST_F(StoreThread, StoresWhatItWasAskedBeforeItStops) {
  for (int i = 0; i < 50; ++i) write(start_of(std::to_string(i)));
  store.stop();
  EXPECT_EQ(Tables(file).live_games().size(), 50);
}

}  // namespace
}  // namespace fairdelve::server
