// The operator holds the key, so these lies are properly signed unless the signature is the point.

#include "base/text.hpp"
#include "base/wording.hpp"
#include "fairness/seeds.hpp"
#include "tests/fairness/verdicts.hpp"

namespace fairdelve::fairness {
namespace {

struct Lie {
  std::string pointer;
  Json value;
  std::string verdict;
};

/// The proof's own checks must find each, with no help from a record.
void expect_exposed(const Json& honest, const std::vector<Lie>& lies) {
  const Json proof = without_record(honest);
  ASSERT_EQ(verdict_on(resealed(proof)), "fair");
  for (const Lie& lie : lies) {
    EXPECT_EQ(verdict_on(forged(proof, lie.pointer, lie.value)), lie.verdict) << lie.pointer;
  }
}

TEST(SignaturesCheck, FindsAnEditOrAnotherSignerInEachStatement) {
  for (const std::string kind : {"offer", "gameProof", "result"}) {
    const std::string verdict =
        "signatures: the " + kind + " isn't signed by the offer's key, or was changed";
    Json proof = forfeited_game();
    EXPECT_EQ(verdict_on(edited(proof, "/" + kind + "/body/extra", 1)), verdict);
    EXPECT_EQ(verdict_on(edited(proof, "/" + kind + "/signature", "")), verdict);
    sign_again(proof[kind], key_numbered(1));
    EXPECT_EQ(verdict_on(proof), verdict);
  }
}

TEST(SignaturesCheck, FindsAWrongKindIdOrKey) {
  const std::string misplaced = "signatures: the statement in the place of the ";
  expect_exposed(
      forfeited_game(),
      {{"/offer/body/kind", "result", misplaced + R"(offer is of kind "result")"},
       {"/gameProof/body/kind", nullptr, misplaced + R"(gameProof is of kind "")"},
       {"/result/body/kind", "\x1b[2J", misplaced + R"(result is of kind "\x1b[2J")"},
       {"/gameProof/body/gameId", "game-2", "signatures: the gameProof is of another game than the offer"},
       {"/result/body/gameId", "game-2", "signatures: the result is of another game than the offer"},
       {"/offer/body/serverKey", "00",
        "signatures: the offer isn't signed by the offer's key, or was changed"}});
}

TEST(SignaturesCheck, FindsAStatementSwappedForAnotherOfTheSameGame) {
  const Json proof = forfeited_game();
  const Json other_rules = forged(proof, "/offer/body/rules/escapeMultiplierMilli", 1000);
  EXPECT_EQ(verdict_on(edited(proof, "/offer", other_rules["offer"])),
            "signatures: the gameProof links to another offer");
  const Json other_seed = forged(proof, "/gameProof/body/seats/0/clientSeed", "other");
  EXPECT_EQ(verdict_on(edited(proof, "/gameProof", other_seed["gameProof"])),
            "signatures: the result links to another gameProof");
}

TEST(SignaturesCheck, FindsAWholeGameSignedByAStranger) {
  const Json proof = Forger({.key = key_numbered(1)}).forfeit();
  const std::string stranger = key_numbered(1).public_key_hex();
  EXPECT_EQ(verdict_on(proof, stranger), "fair");
  EXPECT_EQ(verdict_on(proof, key_numbered(0).public_key_hex()),
            "signatures: it is signed by " + stranger + ", not by the key that you gave");
}

TEST(CommitmentCheck, FindsAnotherSeedOrSeat) {
  const std::string other = "commitment: the revealed seed isn't the one that the offer committed to";
  const std::string bad_seed =
      "commitment: the player's seed isn't 1 to 128 bytes without control characters";
  const Json house{{"playerId", "house"}, {"clientSeed", "chosen"}};
  expect_exposed(
      forfeited_game(),
      {{"/result/body/serverSeed", std::string(64, 'a'), other},
       {"/offer/body/commitment", commitment_to("other"), other},
       {"/gameProof/body/seats/1", house, "commitment: a solo game has one seat, and this has 2"},
       {"/gameProof/body/seats", Json::array(), "commitment: a solo game has one seat, and this has 0"},
       {"/gameProof/body/seats/0/clientSeed", "", bad_seed},
       {"/gameProof/body/seats/0/clientSeed", "lucky\nchosen", bad_seed},
       {"/gameProof/body/seats/0/clientSeed", std::string(129, 'a'), bad_seed}});
}

TEST(CommitmentCheck, RefusesAMisshapenSeedEvenIfItWasCommittedTo) {
  for (const std::string& seed : {std::string(63, 'a'), std::string(66, 'a'), base::to_upper(kServerSeed)}) {
    const Json proof = edited(forfeited_game(), "/offer/body/commitment", commitment_to(seed));
    EXPECT_EQ(verdict_on(forged(proof, "/result/body/serverSeed", seed)),
              "commitment: the revealed seed isn't exactly 64 lower-case hex characters");
  }
}

TEST(ManifestCheck, FindsWrongDepthsVersionsAndAlias) {
  const Json proof = forfeited_game();
  const std::string list = "/gameProof/body/layoutFingerprints";
  const Json first = proof.at(Json::json_pointer(list + "/0"));
  const Json second = proof.at(Json::json_pointer(list + "/1"));
  expect_exposed(
      proof,
      {{list, Json::array(), "manifest: it lists 0 levels, and the rules have 2"},
       {list, Json::array({first}), "manifest: it lists 1 level, and the rules have 2"},
       {list + "/2", second, "manifest: it lists 3 levels, and the rules have 2"},
       {list, Json::array({second, first}), "manifest: entry 1 is for depth 2"},
       {list + "/1", first, "manifest: entry 2 is for depth 1"},
       {list + "/1/fingerprintVersion", 2, "manifest: depth 2 has fingerprint version 2, not 1"},
       {list + "/1/generatorVersion", 7, "manifest: depth 2 has generator version 7, and the rules have 1"},
       {"/gameProof/body/layoutFingerprint", second["fingerprint"],
        "manifest: layoutFingerprint isn't the fingerprint of depth 1"}});
}

TEST(LayoutsCheck, FindsALevelThatTheSeedsDoNotGiveEvenIfItWasNeverReached) {
  const std::string first = "layouts: level 1 isn't the one that the seeds give";
  const std::string pointer = "/gameProof/body/layoutFingerprints/1/fingerprint";
  expect_exposed(forfeited_game(),
                 {{pointer, std::string(64, '0'), "layouts: level 2 isn't the one that the seeds give"},
                  {"/gameProof/body/seats/0/clientSeed", "lucky e", first},
                  {"/offer/body/rules/width", 31, first}});

  const Report report = report_on(forged(forfeited_game(), pointer, std::string(64, '0')));
  EXPECT_TRUE(report.levels.at(0).matches);
  EXPECT_FALSE(report.levels.at(1).matches);
}

TEST(ReplayCheck, FindsIllegalMoves) {
  Forger game;
  const std::string line = game.winning_line();
  const game::Level& level = game.levels().front().deal.floor.level;
  int steps_to_rock = 1;
  while (level.is_walkable({level.entrance.x, level.entrance.y - steps_to_rock})) ++steps_to_rock;

  const std::string moves = "/result/body/seats/0/moves";
  expect_exposed(game.play(line).finish(),
                 {{moves, std::string(steps_to_rock, 'U'),
                   fmt::format("replay: move {} steps up into rock, furniture or a drop", steps_to_rock)},
                  {moves, "Ww", R"(replay: move 2 is "w", not U, D, L, R or W)"},
                  {moves, "Wé", R"(replay: move 2 is "\xc3", not U, D, L, R or W)"},
                  {moves, line + "W",
                   fmt::format("replay: move {} follows the end of the game (escaped)", line.size() + 1)}});
}

TEST(ReplayCheck, FindsAWinMadeSmallerOrTakenAway) {
  const std::string seat = "/result/body/seats/0";
  const std::string gives = "replay: the result gives the ";
  std::vector<Lie> lies{
      {seat + "/depth", 1, gives + "depth as 1, and the moves give 2"},
      {seat + "/treasure", false, gives + "treasure as false, and the moves give true"},
      {seat + "/multiplierMilli", 2000, gives + "multiplierMilli as 2000, and the moves give 3000"},
      {seat + "/score", 50, gives + "score as 50, and the moves give 0"},
      {"/result/body/seats", Json::array(), "replay: the result has 0 seats, and the game had 1"}};
  for (const char* outcome : {"caught", "timeout", "forfeit", "void"}) {
    lies.push_back({seat + "/outcome", outcome,
                    fmt::format(R"({}outcome as "{}", and the moves give "escaped")", gives, outcome)});
  }
  expect_exposed(won_game(), lies);
}

TEST(ReplayCheck, FindsAnEndingThatTheMovesNeverReach) {
  for (const char* outcome : {"caught", "escaped", "extracted"}) {
    expect_exposed(
        forfeited_game(),
        {{"/result/body/seats/0/outcome", outcome,
          fmt::format(R"(replay: the result says "{}", but the moves leave the player in play)", outcome)}});
  }
}

TEST(ReplayCheck, FindsAVoidGameThatKeepsTheStake) {
  expect_exposed(Forger().run_out("server_down"),
                 {{"/result/body/seats/0/multiplierMilli", 0,
                   "replay: the result gives the multiplierMilli as 0, and the moves give 1000"}});
}

TEST(DeadlineCheck, FindsImpossibleTimesAndBlocks) {
  const Json proof = without_record(forfeited_game());
  const Json block{{"height", 100}, {"hash", "00"}, {"seenAt", 0}};
  const std::string no_daemon = "deadline: it names a chain's block, and its rules follow no daemon";
  expect_exposed(
      proof,
      {{"/gameProof/body/startedAt", Terms().issued_at - 1, "deadline: the game started before its offer"},
       {"/gameProof/body/startBlock", block, no_daemon},
       {"/result/body/graceBlock", block, no_daemon},
       {"/result/body/endBlock", block, no_daemon},
       {"/result/body/reason", "server_down", "deadline: it gives a reason for being void, and isn't void"}});
  EXPECT_EQ(verdict_on(lasting(proof, -1)), "deadline: the game ended before it started");
  EXPECT_EQ(verdict_on(lasting(proof, 199)), "deadline: 3 moves don't fit in 0.199 s at one every 100 ms");
  EXPECT_EQ(verdict_on(lasting(proof, 200)), "fair");
}

TEST(DeadlineCheck, FindsATimeoutWithNoBlockBehindIt) {
  Forger game;
  const Json proof = game.run_out();
  for (const base::Millis claimed : {game.block_ms() - 1, game.block_ms() + 1}) {
    EXPECT_EQ(verdict_on(lasting(proof, claimed)),
              fmt::format("deadline: it timed out after {}, and the seeds land its block at {}",
                          base::seconds(claimed), base::seconds(game.block_ms())));
  }
  EXPECT_EQ(verdict_on(game_without_block().end(game::Outcome::timeout).finish()),
            "deadline: it timed out, and its rules have no block");
}

TEST(DeadlineCheck, FindsAGameThatWentOnPastItsBlock) {
  const base::Millis block_ms = Forger().block_ms();
  const Json proof = without_record(won_game());
  EXPECT_EQ(verdict_on(lasting(proof, block_ms - 1)), "fair");
  EXPECT_EQ(verdict_on(lasting(proof, block_ms)),
            fmt::format("deadline: it went on for {0}, past its block at {0}", base::seconds(block_ms)));
}

TEST(DeadlineCheck, FindsAVoidWithNoKnownReason) {
  expect_exposed(Forger().run_out("server_down"),
                 {{"/result/body/reason", "whim", R"(deadline: it is void for no known reason: "whim")"},
                  {"/result/body/reason", nullptr, R"(deadline: it is void for no known reason: "")"}});
}

TEST(DeadlineCheck, FindsAVoidForADeadlineThatWasNotMissed) {
  const base::Millis block_ms = Forger().block_ms();
  for (const char* reason : {"server_down", "store_unavailable"}) {
    const Json proof = without_record(Forger().run_out(reason));
    EXPECT_EQ(verdict_on(lasting(proof, block_ms)), "fair");
    EXPECT_EQ(verdict_on(lasting(proof, block_ms - 1)),
              fmt::format("deadline: it was voided after {}, before its block at {}",
                          base::seconds(block_ms - 1), base::seconds(block_ms)));
    EXPECT_EQ(verdict_on(game_without_block().end(game::Outcome::voided, reason).finish()),
              "deadline: it is void for a missed deadline, and its rules have none");
  }
}

TEST(DeadlineCheck, FindsAVoidForALevelThatWasNotDue) {
  const std::string no_step =
      "deadline: it is void for a wrong level, but no step could have descended to one";
  EXPECT_EQ(verdict_on(Forger().end(game::Outcome::voided, "level_mismatch").finish()), no_step);

  Forger about_to_win;
  const std::string line = about_to_win.winning_line();
  about_to_win.play(line.substr(0, line.size() - 1));
  EXPECT_EQ(verdict_on(about_to_win.end(game::Outcome::voided, "level_mismatch").finish()), no_step);

  EXPECT_EQ(verdict_on(game_about_to_descend().run_out("level_mismatch")),
            "deadline: it is void for a descent after its block");
}

}  // namespace
}  // namespace fairdelve::fairness
