#include <chrono>
#include <csignal>

#include "base/sql/sqlite.hpp"
#include "tests/e2e/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {
namespace {

using ::testing::AllOf;

class Upkeep : public ::testing::Test {
 protected:
  testing::Finished command(std::vector<std::string> words, const std::string& data_dir = "") {
    testing::Command changed = server.command();
    changed.arguments = std::move(words);
    if (!data_dir.empty()) changed.environment["DATA_DIR"] = data_dir;
    return testing::run(changed);
  }

  std::string play_a_game() {
    player.start_game();
    player.forfeit();
    return player.game_id();
  }

  /// The ids that `/api/results` lists after the cursor, which moves on.
  static std::vector<std::string> endings_of(const RunningServer& listed, std::string& cursor) {
    std::vector<std::string> ids;
    for (bool more = true; more;) {
      const base::JsonDocument page(get(listed, "/api/results?limit=2&after=" + cursor).body);
      for (const base::JsonField& ending : page.root()["results"].items()) {
        ids.push_back(ending["gameId"].text());
      }
      cursor = page.root()["next"].text();
      more = page.root()["more"].boolean();
    }
    return ids;
  }

  testing::TempFolder folder;
  std::string backup = folder / "backup";
  std::string new_home = folder / "restored";
  RunningServer server{calm()};
  Client player{server};
};

TEST_F(Upkeep, ResultsListEveryEndingOnceInTheOrderOfEnding) {
  Client slow(server);
  slow.start_game();
  const std::vector<std::string> first{play_a_game(), play_a_game(), play_a_game()};
  std::string cursor;
  EXPECT_EQ(endings_of(server, cursor), first);
  EXPECT_THAT(endings_of(server, cursor), ::testing::IsEmpty());
  server.stop(SIGKILL);
  server.start();
  slow.resume();
  slow.forfeit();
  EXPECT_THAT(get(server, "/api/results?after=" + cursor).body,
              AllOf(HasSubstr(slow.last("welcome")["playerId"].text()), HasSubstr(R"("outcome":"forfeit")")));
  EXPECT_THAT(endings_of(server, cursor), ElementsAre(slow.game_id()));
  for (const char* query : {"after=x", "after=-1", "after=1&after=2", "limit=0", "limit=1001", "afer=2"}) {
    EXPECT_EQ(get(server, std::string("/api/results?") + query).status, 400) << query;
  }
}

TEST_F(Upkeep, ABackupOfABusyServerRestoresItsGamesItsKeyAndItsTokens) {
  const std::vector<std::string> old_games{play_a_game(), play_a_game()};
  Client busy(server);
  busy.start_game();
  for (int turn = 0; turn < 1000; ++turn) busy.send(move_on(turn));
  const testing::Finished saved = command({"backup", backup});
  ASSERT_EQ(saved.status, 0) << saved.err;
  EXPECT_EQ(std::filesystem::status(backup).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  play_a_game();
  std::string cursor;
  endings_of(server, cursor);

  const testing::Finished restored = command({"restore", backup}, new_home);
  EXPECT_THAT(restored.out, AllOf(HasSubstr("2 finished games"), HasSubstr(busy.game_id()))) << restored.err;
  const RunningServer heir(calm({{"DATA_DIR", new_home}}));
  for (const std::string& id : old_games) {
    const testing::Finished verdict =
        testing::run({.program = testing::program("verify"),
                      .arguments = {"--key", server.public_key(), heir.url() + "/api/verify/" + id}});
    EXPECT_EQ(verdict.status, 0) << verdict.err;
  }
  EXPECT_EQ(get(heir, "/api/verify/" + busy.game_id()).status, 404) << "its seed may be public by now";

  Client returning(heir, player.hello());
  returning.start_game();
  returning.forfeit();
  EXPECT_THAT(endings_of(heir, cursor), ElementsAre(returning.game_id()));
}

TEST_F(Upkeep, BackupAndRestoreOverwriteNothingAndLeaveNothingBehind) {
  const auto expect_refused = [](const testing::Finished& finished, const char* cause) {
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(cause));
  };
  play_a_game();
  ASSERT_EQ(command({"backup", backup}).status, 0);
  expect_refused(command({"backup", backup}), "it exists already");
  expect_refused(command({"backup", folder / "no" / "folder"}), "No such file");
  expect_refused(command({"backup", folder / "second"}, new_home), "no such store");
  expect_refused(command({"restore", backup}), "another server is using it");
  server.stop(SIGTERM);
  expect_refused(command({"restore", backup}), "it has a store already");

  const std::string bytes = folder.read("backup");
  expect_refused(command({"restore", folder.write("cut", bytes.substr(0, bytes.size() / 2))}, new_home),
                 "restore: ");
  expect_refused(command({"restore", folder.write("text", "no database at all")}, new_home),
                 "not a database");
  expect_refused(command({"restore", server.data_dir() / "fairdelve.sqlite"}, new_home), "it is no backup");
  EXPECT_TRUE(std::filesystem::is_empty(new_home));
  folder.write("restored/fairdelve.sqlite", bytes);
  expect_refused(command({}, new_home), "run fairdelve-server restore");
}

TEST_F(Upkeep, ABackupOrARestoreThatIsKilledLeavesNoCopyOfTheStore) {
  play_a_game();
  // A file that outgrows the limit brings a signal that ends the process on the spot.
  testing::Command doomed = server.command();
  doomed.limits = {{.resource = RLIMIT_FSIZE, .value = 40'960}, {.resource = RLIMIT_CORE, .value = 0}};
  doomed.arguments = {"backup", backup};
  EXPECT_EQ(testing::run(doomed).status, 128 + SIGXFSZ);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

  // Only a file system that has no files without a name leaves one like this.
  const std::filesystem::path abandoned = folder.write("older.0123abcd.fairdelve-draft", "secret");
  ASSERT_EQ(command({"backup", backup}).status, 0);
  EXPECT_FALSE(std::filesystem::exists(abandoned));

  doomed.arguments = {"restore", backup};
  doomed.environment["DATA_DIR"] = new_home;
  EXPECT_EQ(testing::run(doomed).status, 128 + SIGXFSZ);
  EXPECT_TRUE(std::filesystem::is_empty(new_home));
}

TEST_F(Upkeep, TheWriteAheadLogShrinksAfterALongReader) {
  const auto wal_bytes = [this] {
    return std::filesystem::file_size(server.data_dir() / "fairdelve.sqlite-wal");
  };
  {
    base::sql::Sqlite reader(server.data_dir() / "fairdelve.sqlite");
    reader.run_script("BEGIN; SELECT count(*) FROM players");
    while (wal_bytes() < 12 << 20) play_a_game();
  }
  play_a_game();
  play_a_game();
  EXPECT_LE(wal_bytes(), 8 << 20);
}

TEST_F(Upkeep, HideNameLeavesTheWritingToTheServerIfOneIsRunning) {
  Client rude(server, {.name = "rude"});
  rude.start_game();
  const std::string page = "/api/players/" + rude.player_id();
  const std::filesystem::path wal = server.data_dir() / "fairdelve.sqlite-wal";
  server.process().pause();
  const std::string wal_before = folder.read(wal);
  testing::Command hiding = server.command();
  hiding.arguments = {"hide-name", rude.player_id()};
  testing::ChildProcess hider(hiding);
  ASSERT_TRUE(testing::eventually([&] {
    return !hider.is_running() || std::filesystem::exists(server.data_dir() / "fairdelve.sqlite-order");
  }));
  EXPECT_TRUE(folder.read(wal) == wal_before);
  server.process().resume();
  EXPECT_EQ(hider.wait().status, 0);
  EXPECT_THAT(get(server, page).body, HasSubstr(R"("name":null)"));

  server.stop(SIGTERM);
  EXPECT_EQ(command({"hide-name", "--undo", rude.player_id()}).status, 0);
  server.start();
  EXPECT_THAT(get(server, page).body, HasSubstr(R"("name":"rude")"));
}

TEST_F(Upkeep, ARestoreKeepsNoKeyRingThatLacksTheBackupsKey) {
  folder.write("restored/keys.json", folder.read(server.data_dir() / "keys.json"));
  command({"rotate-key"});
  command({"backup", backup});
  EXPECT_THAT(command({"restore", backup}, new_home).err, HasSubstr("an older or another key ring"));
}

TEST_F(Upkeep, ACursorOfAnEarlierStoreMissesNoEnding) {
  std::string cursor = "1700000000000000";
  const std::string id = play_a_game();
  EXPECT_THAT(endings_of(server, cursor), ElementsAre(id));
}

TEST_F(Upkeep, ARotatedKeySignsNewGamesWhileLiveOnesEndUnderTheOld) {
  const std::string old_key = server.public_key();
  player.start_game();
  const testing::Finished rotated = command({"rotate-key"});
  server.stop(SIGTERM);
  server.start();
  EXPECT_NE(server.public_key(), old_key);
  EXPECT_THAT(rotated.out, HasSubstr(server.public_key()));
  EXPECT_THAT(get(server, "/api/info").body, HasSubstr(R"("formerKeys":[")" + old_key));

  player.resume();
  player.forfeit();
  EXPECT_EQ(player.verify({"--key", old_key}).status, 0);
  const auto verify_by_url = [this](std::vector<std::string> arguments) {
    arguments.push_back(fmt::format("http://127.0.0.1:{}/verify/{}", server.port(), player.game_id()));
    return testing::run({.program = testing::program("verify"), .arguments = arguments}).out;
  };
  EXPECT_THAT(verify_by_url({}),
              ::testing::AllOf(::testing::StartsWith("FAIR"), HasSubstr("has replaced its key"),
                               ::testing::Not(HasSubstr("anyone can make a key"))));
  EXPECT_THAT(verify_by_url({"--key", server.public_key()}),
              ::testing::AllOf(::testing::StartsWith("FAILED"), HasSubstr("lists it as a former key")));
  play_a_game();
  EXPECT_EQ(player.verify({"--key", server.public_key()}).status, 0);
}

class Drain : public ::testing::Test {
 protected:
  Drain() {
    player.start_game();
    server.process().signal(SIGTERM);
    await_readiness(server, false);
  }

  RunningServer server{calm({{"DRAIN_SECONDS", "3600"}})};
  Client player{server};
};

TEST_F(Drain, StartsNoGameAndEndsWithTheLastLiveOne) {
  Client newcomer(server);
  newcomer.say(protocol::OfferRequest{});
  EXPECT_EQ(newcomer.say(newcomer.acceptance()), "error unavailable");
  player.resume();
  player.wait_a_turn();
  player.forfeit();
  EXPECT_EQ(server.process().wait().status, 0);
}

TEST_F(Drain, IsCutShortByASecondSignalOrItsTimeAndTheGameGoesOn) {
  EXPECT_EQ(server.stop(SIGTERM).status, 0);
  server.command().environment["DRAIN_SECONDS"] = "1";
  server.start();
  const auto signalled_at = std::chrono::steady_clock::now();
  EXPECT_EQ(server.stop(SIGTERM).status, 0);
  EXPECT_GE(std::chrono::steady_clock::now() - signalled_at, std::chrono::seconds(1));
  server.start();
  player.resume();
  player.forfeit();
}

}  // namespace
}  // namespace fairdelve::server
