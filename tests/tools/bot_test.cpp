#include <csignal>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/json.hpp"
#include "fairness/bodies.hpp"
#include "game/rules/mode.hpp"
#include "tests/support/listening_socket.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/running_server.hpp"
#include "tools/bot/proof_folder.hpp"

namespace fairdelve::bot {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Bot : public ::testing::Test {
 protected:
  testing::Command command(const std::string& url, std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"--url", url});
    return {.program = testing::program("bot"), .arguments = arguments, .folder = folder_.path()};
  }

  /// The text of each saved proof, all of which must pass every check.
  std::vector<std::string> verified_proofs(const testing::RunningServer& server,
                                           const std::string& name = "proofs") const {
    std::vector<std::string> proofs;
    for (const auto& file : std::filesystem::directory_iterator(folder_ / name)) {
      const testing::Finished verifier =
          testing::run({.program = testing::program("verify"),
                        .arguments = {"--json", "--key", server.public_key(), file.path()}});
      EXPECT_EQ(verifier.status, 0) << verifier.out << verifier.err;
      EXPECT_THAT(verifier.out, HasSubstr(R"("name":"record")"));
      proofs.push_back(folder_.read(file.path()));
    }
    return proofs;
  }

  const testing::TempFolder& folder() const { return folder_; }

 private:
  testing::TempFolder folder_;
};

testing::Environment unhurried(testing::Environment settings = {}) {
  settings.insert({{"MOVE_COOLDOWN_MS", "0"}, {"RATE_LIMITS", "off"}, {"BLOCK_SOURCE", "none"}});
  return settings;
}

/// A game that outlasts any test, at one move a minute.
testing::Environment endless() {
  return unhurried({{"MOVE_COOLDOWN_MS", "60000"}, {"LOG_LEVEL", "debug"}});
}

TEST_F(Bot, PlaysMatchesOfEveryModeAndSavesEachSeatsProof) {
  const testing::RunningServer server(unhurried({{"MATCH_TICK_MS", "3"},
                                                 {"MATCH_TICK_LIMIT", "150"},
                                                 {"MATCH_SEATS", "3"},
                                                 {"MATCH_WAIT_MS", "600000"}}));
  for (const std::string_view name : game::mode_names()) {
    const std::string mode(name);
    // The fourth finds nobody to play with, and doesn't wait for good.
    const testing::Finished bot =
        testing::run(command(server.url(), {"--match", mode, "--players", "4", "--out", mode}));
    EXPECT_EQ(bot.status, 0) << bot.err;
    EXPECT_THAT(verified_proofs(server, mode), AllOf(::testing::SizeIs(3), ::testing::Each(HasSubstr(mode))));
  }
}

TEST_F(Bot, FillsTheSeatsOnceSomebodyHasJoined) {
  const testing::RunningServer server(unhurried({{"MATCH_TICK_MS", "3"},
                                                 {"MATCH_TICK_LIMIT", "50"},
                                                 {"MATCH_SEATS", "5"},
                                                 {"MATCH_WAIT_MS", "600000"}}));
  testing::ChildProcess filler(
      command(server.url(), {"--match", "race", "--room", "mine", "--games", "2", "--out", "theirs"}));
  const testing::Finished person = testing::run(command(
      server.url(), {"--match", "race", "--room", "mine", "--players", "1", "--games", "2", "--out", "own"}));
  EXPECT_EQ(person.status, 0) << person.err;
  EXPECT_EQ(filler.wait().status, 0);
  const auto of_five_seats = AllOf(::testing::SizeIs(2), ::testing::Each(HasSubstr(R"("rank":5)")));
  EXPECT_THAT(verified_proofs(server, "own"), of_five_seats);
  EXPECT_THAT(verified_proofs(server, "theirs"), of_five_seats);
}

TEST_F(Bot, SavesEachSeatsProofOfAMatchWhoseRosterNeverCame) {
  const testing::RunningServer server(unhurried({{"MATCH_SEATS", "3"}, {"REVEAL_MS", "2000"}}));
  testing::Relay relay(server.port());
  relay.hang_up_before(R"("type":"roster")");
  const testing::Finished bot =
      testing::run(command("http://127.0.0.1:" + std::to_string(relay.port()),
                           {"--match", "race", "--players", "3", "--out", "proofs"}));
  ASSERT_EQ(bot.status, 0) << bot.err;

  const std::vector<std::string> proofs = verified_proofs(server);
  ASSERT_EQ(proofs.size(), 3);
  const base::JsonDocument first(proofs.front());
  EXPECT_EQ(first.root()["result"]["body"]["missing"].dump(), "[0,1,2]");
  const fairness::Roster roster = fairness::read_roster(first.root()["roster"]["body"]);
  for (std::size_t seat = 0; seat < roster.seats.size(); ++seat) {
    const base::JsonDocument saved(folder().read(fmt::format("proofs/{}-{}.json", roster.game_id, seat)));
    EXPECT_THAT(saved.root()["record"].dump(),
                ContainsRegex(R"("sent":\{[^}]*)" + roster.seats[seat].seed_hash));
  }
}

TEST_F(Bot, LeavesAMatchThatGoesOnWhenInterruptedAndSaysWhereTheProofWillBe) {
  testing::RunningServer server(unhurried(
      {{"MATCH_SEATS", "2"}, {"MONSTER_SPEED", "0"}, {"MATCH_TICK_MS", "50"}, {"LOG_LEVEL", "debug"}}));
  testing::ChildProcess filler(command(server.url(), {"--match", "score", "--pace-ms", "60000"}));
  const testing::ChildProcess person(
      command(server.url(), {"--match", "score", "--players", "1", "--pace-ms", "60000"}));
  server.process().wait_for_line("started for player");
  filler.signal(SIGINT);
  EXPECT_THAT(filler.wait().err, HasSubstr("the match is still being played; the proof is at http://"));
}

TEST_F(Bot, PlaysThroughThreeLevelsAndSavesProofsWithTheirRecords) {
  const testing::RunningServer server(unhurried({{"CRYPTO_TYPE", "BTC"}, {"DIFFICULTY_PRESET", "easy"}}));
  const testing::Finished bot =
      testing::run(command(server.url(), {"--games", "12", "--seed", "[my, seed]"}));
  EXPECT_EQ(bot.status, 0) << bot.err;
  EXPECT_THAT(bot.out,
              ContainsRegex("proofs/[0-9a-f]+.json: escaped with the treasure on level 3 of 3, after"));

  EXPECT_THAT(bot.out, HasSubstr("fairdelve-verify --key " + server.public_key() + " proofs/"));

  const std::vector<std::string> proofs = verified_proofs(server);
  ASSERT_EQ(proofs.size(), 12);
  EXPECT_THAT(proofs.front(), AllOf(HasSubstr(R"("clientSeed":"[my, seed]")"), Not(HasSubstr("token"))));
}

TEST_F(Bot, TheExpertPlaysAndItsProofsVerify) {
  const testing::RunningServer server(unhurried({{"DUNGEON_GENERATORS", "keep"}}));
  const testing::Finished bot = testing::run(command(server.url(), {"--bot", "expert", "--games", "4"}));
  EXPECT_EQ(bot.status, 0) << bot.err;
  EXPECT_THAT(bot.out, HasSubstr("escaped"));
  EXPECT_EQ(verified_proofs(server).size(), 4);
}

TEST_F(Bot, NeverSavesARecordFromTheServerAndTimesAnEndingThatItHadToFetch) {
  const testing::RunningServer server(unhurried());
  ASSERT_EQ(testing::run(command(server.url())).status, 0);
  const std::string with_record = verified_proofs(server).at(0);
  const std::string id = base::JsonDocument(with_record).root()["offer"]["body"]["gameId"].text();
  const auto record_saved_for = [&](const std::string& name, const PlayedGame& game) {
    ProofFolder(folder() / name, net::parse_url(server.url())).save(game);
    return base::JsonDocument(folder().read(name + "/" + id + ".json")).root()["record"].dump();
  };
  EXPECT_EQ(record_saved_for("planted", {.game_id = id, .proof_json = with_record}), "[]");
  EXPECT_THAT(record_saved_for("fetched", {.game_id = id, .known_over_at = 7}),
              ContainsRegex(R"("at":7,"received":.*"type":"game_over")"));
}

TEST_F(Bot, CountsEveryMoveOfALoad) {
  const testing::RunningServer server(unhurried({{"DUNGEON_LEVELS", "1"}, {"DIFFICULTY_PRESET", "easy"}}));
  const testing::Finished bot =
      testing::run(command(server.url(), {"--players", "8", "--games", "2", "--out", "a/b", "--json"}));
  ASSERT_EQ(bot.status, 0) << bot.err;

  std::size_t moves = 0;
  for (const std::string& proof : verified_proofs(server, "a/b")) {
    moves += base::JsonDocument(proof).root()["result"]["body"]["seats"].items().at(0)["moves"].text().size();
  }
  const base::JsonDocument summary(bot.out);
  EXPECT_EQ(summary.root()["games"].integer(), 16);
  EXPECT_EQ(summary.root()["moves"].integer(), moves);
}

TEST_F(Bot, SumsALoadUpAndSavesNothingUnasked) {
  const testing::RunningServer server(unhurried());
  const testing::Finished bot = testing::run(command(server.url(), {"--players", "3", "--seconds", "1"}));
  EXPECT_EQ(bot.status, 0) << bot.err;
  EXPECT_THAT(bot.out,
              AllOf(HasSubstr("3 players for"), HasSubstr("a second"), ContainsRegex("p99 [0-9.]+,")));
  EXPECT_TRUE(std::filesystem::is_empty(folder().path()));
}

TEST_F(Bot, AsksAgainWhenTheServerIsFull) {
  const testing::RunningServer server(
      {{"MAX_GAMES", "1"}, {"MOVE_COOLDOWN_MS", "60000"}, {"BLOCK_TIME_MS", "200"}});
  const testing::Finished bot = testing::run(command(server.url(), {"--players", "2", "--out", "proofs"}));
  EXPECT_EQ(bot.status, 0) << bot.err;
  EXPECT_THAT(bot.out, AllOf(HasSubstr("2 timeout"), HasSubstr("unavailable")));
  EXPECT_EQ(verified_proofs(server).size(), 2);
}

TEST_F(Bot, ForfeitsWhenInterruptedAndKeepsTheProof) {
  testing::RunningServer server(endless());
  testing::ChildProcess bot(command(server.url()));
  server.process().wait_for_line("started for player");
  bot.signal(SIGINT);
  EXPECT_THAT(bot.wait().out, HasSubstr("forfeit on level 1"));
  EXPECT_EQ(verified_proofs(server).size(), 1);
}

TEST_F(Bot, SaysWhyItWaitsAndStopsCleanlyWhileNoGameCanStart) {
  const testing::ListeningSocket daemon;
  ::shutdown(daemon.socket.number(), SHUT_RDWR);
  const testing::RunningServer server(
      {{"BLOCK_SOURCE", "daemon"},
       {"PRIMARY_RPC_ENDPOINT", "http://127.0.0.1:" + std::to_string(daemon.port)}});
  testing::ChildProcess bot(command(server.url()));
  EXPECT_THAT(bot.wait_for_line("Waiting for the server: "), HasSubstr("latest block"));
  bot.signal(SIGINT);
  const testing::Finished finished = bot.wait();
  EXPECT_EQ(finished.status, 0) << finished.err;
}

TEST_F(Bot, ResumesItsGameAfterTheServerIsKilled) {
  testing::RunningServer server(endless());
  testing::ChildProcess bot(command(server.url()));
  server.process().wait_for_line("started for player");
  server.stop(SIGKILL);
  server.start();
  bot.signal(SIGINT);
  const testing::Finished finished = bot.wait();
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(verified_proofs(server).size(), 1);
}

TEST_F(Bot, NamesWhatStoppedIt) {
  testing::RunningServer server;
  const auto expect_refusal = [&](const testing::Command& refused, int status, const std::string& cause) {
    const testing::Finished bot = testing::run(refused);
    EXPECT_EQ(bot.status, status) << cause;
    EXPECT_THAT(bot.err, HasSubstr(cause));
  };
  expect_refusal(command(server.url(), {"--generator", "caves"}), 1, "generator must be one of: rooms");
  expect_refusal(command(server.url() + "/nowhere"), 1, "HTTP status 404");
  expect_refusal(command(server.url(), {"--seed", "a\nb"}), 2, "--seed must be");
  expect_refusal(command(server.url(), {"--players", "0"}), 2, "--players");
  expect_refusal(command("ftp://127.0.0.1"), 2, "must start with http://, https://, ws:// or wss://");
  expect_refusal(command(server.url(), {"--out", folder().write("file", "")}), 2, "--out: can't use");
  server.stop(SIGTERM);
  expect_refusal(command(server.url()), 1, "Connection refused");
}

}  // namespace
}  // namespace fairdelve::bot
