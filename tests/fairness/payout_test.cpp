#include <cmath>

#include "base/file.hpp"
#include "fairness/ceiling.hpp"
#include "fairness/deadline.hpp"
#include "fairness/log/figures.hpp"
#include "fairness/log/leaf.hpp"
#include "tests/fairness/match_forger.hpp"
#include "tests/fairness/verdicts.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::fairness {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// The default payouts.
game::SharedRules rising_rules(Json changes = Json::object()) {
  changes.update(Json{
      {"escapeMultiplierMilli", 1000}, {"treasureMultiplierMilli", 1000}, {"caughtMultiplierMilli", 800}});
  for (const auto& [key, value] : {std::pair{"escapeRiseMilli", 400},
                                   {"treasureRiseMilli", 800},
                                   {"graceMs", 2000},
                                   {"blockTimeMs", 300'000}}) {
    changes.emplace(key, value);
  }
  return small_rules(changes);
}

/// It takes its last step this long after its start, with the treasure.
Forger escaping_after(base::Millis duration_ms, base::Millis safe_ms = 0,
                      const Json& changes = Json::object()) {
  Forger game({.rules = rising_rules(changes)});
  const std::string line = game.winning_line();
  const base::Millis brisk_ms = Forger({.rules = rising_rules(changes)})
                                    .play(line)
                                    .finish()["result"]["body"]["endedAt"]
                                    .get<base::Millis>() -
                                game.promise().started_at;
  game.pass_safely(safe_ms).pass(duration_ms - safe_ms - brisk_ms).play(line);
  return game;
}

TEST(RisingPayout, IsRecomputedToTheThousandth) {
  const Json proof = escaping_after(62'050).finish();
  EXPECT_THAT(finding_of("replay", proof), ::testing::EndsWith("and 60.000 s at risk"));
  EXPECT_EQ(Json::parse(report_json(report_on(proof)))["exposedMs"], 60'000);
  for (const int milli : {1159, 1161}) {
    EXPECT_EQ(
        verdict_on(forged(without_record(proof), "/result/body/seats/0/multiplierMilli", milli)),
        fmt::format("replay: the result gives the multiplierMilli as {}, and the moves give 1160", milli));
  }
}

TEST(RisingPayout, LeavesOutTheSafeTimeWhichMustFitInTheGame) {
  const Json proof = without_record(escaping_after(92'000, 30'000).finish());
  EXPECT_EQ(proof["result"]["body"]["seats"][0]["multiplierMilli"], 1160);
  EXPECT_THAT(finding_of("replay", proof), HasSubstr("30.000 s more were safe"));
  EXPECT_THAT(verdict_on(forged(proof, "/result/body/safeMs", 31'000)), HasSubstr("the moves give 1157"));
  for (const int safe_ms : {-1, 90'001}) {
    EXPECT_THAT(verdict_on(forged(proof, "/result/body/safeMs", safe_ms)),
                StartsWith("replay: the result gives safeMs"));
  }
}

TEST(RisingPayout, ComesOutTheSameFromTheManualsShellCommands) {
  const std::string manual = base::read_file(testing::source_path("docs/proofs.md"), 1 << 20);
  const std::size_t from = manual.find("jq", manual.find("The multiplier of a solo escape"));
  const testing::TempFolder folder;
  for (const auto& [proof, milli] :
       {std::pair(escaping_after(92'099, 30'000).finish(), 1160), {won_game(), 3000}}) {
    folder.write("proof.json", proof.dump());
    const testing::Finished shell =
        testing::run({.program = "/bin/bash",
                      .arguments = {"-c", manual.substr(from, manual.find("```", from) - from)},
                      .environment = {{"PATH", "/usr/bin:/bin"}},
                      .folder = folder.path()});
    EXPECT_EQ(shell.out, fmt::format("{0}\n{0}\n", milli)) << shell.err;
  }
}

TEST(ExitDelay, OverturnsAnEndingOnlyIfTheBlockLandsWithinIt) {
  const Json delayed{{"exitDelayMs", 3000}};
  const base::Millis block_ms = Forger({.rules = rising_rules()}).block_ms();
  EXPECT_EQ(verdict_on(escaping_after(block_ms - 3001, 0, delayed).finish()), "fair");
  EXPECT_THAT(verdict_on(escaping_after(block_ms - 3000, 0, delayed).finish()),
              HasSubstr("within the exit delay"));
  EXPECT_THAT(verdict_on(escaping_after(block_ms - 3001, 0, delayed).lose_the_exit()),
              HasSubstr("whose ending stands after 3.000 s"));

  const Json lost = escaping_after(block_ms - 3000, 0, delayed).lose_the_exit();
  EXPECT_EQ(lost["result"]["body"]["seats"][0]["multiplierMilli"], 0);
  EXPECT_THAT(report_text(report_on(lost), Maps::hidden), StartsWith("FAIR  game game-1: timeout"));
  EXPECT_THAT(verdict_on(forged(lost, "/result/body/exitAt", nullptr)), HasSubstr("it has no exitAt"));
  EXPECT_THAT(verdict_on(forged(without_record(lost), "/offer/body/rules/exitDelayMs", 0)),
              StartsWith("replay: the result gives the outcome"));

  const Json early = escaping_after(block_ms - 10'000, 0, delayed).lose_the_exit();
  EXPECT_THAT(verdict_on(forged(early, "/result/body/exitAt", lost["result"]["body"]["exitAt"])),
              StartsWith("record: your last move is signed as coming after"));
}

TEST(ExitDelay, ThatPaysLessThanItPromisedGetsANote) {
  Forger game = escaping_after(92'000, 30'000, {{"exitDelayMs", 3000}});
  const Report report = report_on(
      game.receive({{"type", "game_exiting"}, {"gameId", "game-1"}, {"multiplierMilli", 1240}}).finish());
  EXPECT_TRUE(report.is_valid());
  EXPECT_THAT(report.doubts, ::testing::ElementsAre(HasSubstr("1240 thousandths, and got 1160")));
}

double ceiling_under(const game::SharedRules& rules) {
  return ceiling_of({rules_to_json(*rules), "rules"});
}

TEST(Ceiling, IsTheStakeByDefaultAndOtherwiseThePeakOfPrizeTimesChance) {
  EXPECT_EQ(ceiling_under(rising_rules()), 1);
  EXPECT_EQ(ceiling_under(rising_rules({{"treasureRiseMilli", 1000}})), 1);
  // (1 + 2x) exp(-x) peaks at x = 1/2.
  EXPECT_NEAR(ceiling_under(rising_rules(
                  {{"escapeRiseMilli", 2000}, {"blockSource", "daemon"}, {"daemonSilenceMs", 1000}})),
              2 * std::exp(-0.5), 1e-5);
  // Two draws in three miss: 1 + 3 * 2/3, times 4/9, and 1 + 3 * 1/3, times 2/3, are both 4/3.
  EXPECT_DOUBLE_EQ(ceiling_under(rising_rules({{"treasureRiseMilli", 3000}, {"blockTimeMs", 300}})), 4.0 / 3);
  EXPECT_EQ(ceiling_under(small_rules()), 3);
  EXPECT_EQ(ceiling_under(small_match(game::modes::kRace)), 0.95);
  EXPECT_EQ(ceiling_under(small_match(game::modes::kCoop)), 1);
  EXPECT_EQ(ceiling_under(game::rules_for_match(*small_rules(), game::modes::kRace, {})), 1.5);
}

/// Of 100 games with 30 s of safe time each, which is ten block times in all, and so many that were voided.
Json figure_with_voids(int voids) {
  const Json safe = escaping_after(92'000, 30'000).finish();
  const Json voided = Forger({.rules = rising_rules()}).run_out("server_down");
  Counts counts;
  for (int game = 0; game < 100 + voids; ++game) {
    const base::JsonField proof(game < 100 ? safe : voided, "");
    add_to(counts, counts_of(terms_of(proof["offer"]["body"]), proof["offer"]["body"]["rules"],
                             proof["gameProof"]["body"], read_result(proof["result"]["body"])));
  }
  return figures_of(counts,
                    [&](const std::string&) { return safe["offer"]["body"]["rules"].dump(); })["ruleSets"][0];
}

TEST(Figures, SetTheReturnBesideTheCeilingAndFindSafeTimeThatVoidsNoGame) {
  const Json honest = figure_with_voids(8);
  EXPECT_EQ(honest["return"], 1.16);
  EXPECT_EQ(honest["ceiling"], 1);
  EXPECT_EQ(honest["safeTime"], (Json{{"games", 100},
                                      {"ms", 3'000'000},
                                      {"voids", 8},
                                      {"expectedVoids", 10},
                                      {"verdict", "as_promised"}}));
  EXPECT_EQ(figure_with_voids(1)["safeTime"]["verdict"], "suspicious");
}

TEST(SimulatedWait, IsTheSameWhenDrawnInSecretAndCutOffAtTheHorizon) {
  for (int seed = 0; seed < 200; ++seed) {
    const base::Millis wait_ms = simulated_block_wait(5000, std::to_string(seed));
    EXPECT_EQ(simulated_block_wait(5000, std::to_string(seed), {1000, 5950}),
              std::min<base::Millis>(wait_ms, 6000));
  }
}

}  // namespace
}  // namespace fairdelve::fairness
