#include <cmath>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "config/presets.hpp"
#include "game/rules/generator.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/tools/lab.hpp"

namespace fairdelve::lab {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

testing::Environment two_or_three(testing::Environment settings = {}) {
  settings.insert({{"ESCAPE_MULTIPLIER", "2"}, {"TREASURE_MULTIPLIER", "3"}});
  return settings;
}

base::Json balance(int runs, const testing::Environment& environment = {}, Arguments arguments = {}) {
  arguments.insert(arguments.begin(), {"balance", "--runs", std::to_string(runs)});
  return lab_json(arguments, environment).root().value();
}

double number(const base::Json& figures, const char* key) {
  return figures.at(key).get<double>();
}

/// Half the width of the 95% interval.
double margin(const base::Json& figures, const char* key) {
  const base::Json& interval = figures.at("intervals").at(key);
  return (interval.at(1).get<double>() - interval.at(0).get<double>()) / 2;
}

TEST(LabBalance, GivesTheSameFiguresOnOneCoreAndOthersForAnotherSeed) {
  const Arguments arguments{"balance", "--runs", "50", "--json"};
  const std::string figures = run_lab(arguments).out;
  EXPECT_EQ(run_lab_on_one_core(arguments).out, figures);
  EXPECT_NE(balance(50, {}, {"--seed", "other"})["houseWinRate"], base::Json::parse(figures)["houseWinRate"]);
}

TEST(LabBalance, AccountsForEveryGameOfEveryGenerator) {
  for (const game::Generator* generator : game::current_generators()) {
    SCOPED_TRACE(generator->name);
    const base::Json all = balance(30, two_or_three(), {"--generator", std::string(generator->name)});
    EXPECT_EQ(all["houseWinRate"], all["players"]["casual"]["houseWinRate"]);
    for (const base::Json& player : all["players"]) {
      const double escapes = number(player, "escapes");
      const double extractions = number(player, "extractions");
      EXPECT_NEAR(escapes + extractions + number(player, "catches") + number(player, "timeouts"), 1, 1e-9);
      EXPECT_NEAR(number(player, "houseWinRate"), 1 - escapes, 1e-9);
      EXPECT_THAT(number(player, "returnToPlayer") - extractions,
                  AllOf(::testing::Ge((2 * escapes) - 1e-9), ::testing::Le((3 * escapes) + 1e-9)));
      EXPECT_EQ(number(player, "stuck"), 0);
      for (const auto& [key, interval] : player["intervals"].items()) {
        EXPECT_TRUE(interval[0] <= player[key] && player[key] <= interval[1]) << key;
        EXPECT_TRUE(interval[0] < interval[1] || key == "prize") << key;
      }
    }
    EXPECT_EQ(number(all["players"]["oracle"], "catches"), 0);
    EXPECT_LE(all["players"]["oracle"]["houseWinRate"], all["players"]["expert"]["houseWinRate"]);
  }
}

TEST(LabBalance, CountsARunByItsChanceToOutliveTheBlock) {
  const testing::Environment settings{{"DUNGEON_LEVELS", "1"},    {"TREASURE_MULTIPLIER", "3"},
                                      {"BLOCK_SOURCE", "none"},   {"MONSTER_SPEED", "0"},
                                      {"BLOCK_TIME_MS", "20000"}, {"GAME_START_GRACE_MS", "1500"}};
  const auto line = lab_levels({"balance-1"}, settings).at(0).root()["winningLine"].text();
  const base::Json oracle = balance(1, settings, {"--bot", "oracle", "--pace-ms", "400"});
  EXPECT_DOUBLE_EQ(number(oracle, "secondsToEscape"), 0.4 * static_cast<double>(line.size() - 1));
  EXPECT_EQ(number(oracle, "returnToPlayer"), 3);

  const double seconds = number(balance(1, settings), "secondsToEscape");
  testing::Environment raced = settings;
  raced.erase("BLOCK_SOURCE");
  EXPECT_NEAR(number(balance(1, raced), "escapes"), std::pow(0.995, std::floor((seconds - 1.5) * 10)), 1e-12);
  raced["BLOCK_SOURCE"] = "daemon";
  EXPECT_NEAR(number(balance(1, raced), "escapes"), std::exp(-(seconds - 1.5) / 20), 1e-12);
}

TEST(LabBalance, WithTheDefaultsOnlyAKnownDeadlineGetsBackMoreThanTheStake) {
  for (const game::Generator* generator : game::current_generators()) {
    const base::Json pairs = balance(2, {}, {"--all", "--generator", std::string(generator->name)})["pairs"];
    for (const base::Json& pair : pairs) {
      EXPECT_EQ(pair["ceiling"], 1);
      EXPECT_TRUE(pair["warning"].is_null());
      for (const char* player : {"casual", "expert", "insider"}) {
        EXPECT_LE(number(pair["players"][player], "returnToPlayer"), 1) << generator->name << player;
      }
    }
  }
  const base::Json normal = balance(300);
  EXPECT_GT(normal["intervals"]["returnToPlayer"][0], 0.7);
  EXPECT_GT(number(normal["players"]["insider"], "returnToPlayer"),
            number(normal["players"]["expert"], "returnToPlayer"));
  EXPECT_NEAR(number(normal["players"]["oracle"], "returnToPlayer"), 1.77, 0.03);
}

TEST(LabBalance, LingeringRaisesThePrizeAndPaysOnlyWhereTheRiseIsTooSteep) {
  const base::Json lingering =
      balance(20, {{"BLOCK_SOURCE", "daemon"}}, {"--bot", "insider", "--linger-ms", "302000"});
  EXPECT_NEAR(number(lingering, "prize"), 1.8, 1e-9);
  EXPECT_NEAR(number(lingering, "returnToPlayer"), 1.8 * std::exp(-1.01), 1e-9);

  const base::Json steep = balance(20, {{"TREASURE_RISE", "2"}}, {"--bot", "insider"});
  EXPECT_NEAR(number(steep, "returnToPlayer"), number(steep, "ceiling"), 1e-9);
  EXPECT_THAT(steep["warning"].get<std::string>(), HasSubstr("up to 1.213 for each 1"));
}

TEST(LabBalance, MeasuresTheRulesOfADaemonWhoseEndpointIsInAFile) {
  const base::Json rules = balance(1, {{"PRIMARY_RPC_ENDPOINT_FILE", "/nowhere"}})["rules"];
  EXPECT_EQ(rules["blockSource"], "daemon");
  EXPECT_EQ(rules, balance(1, {{"PRIMARY_RPC_ENDPOINT", "http://127.0.0.1:1"}})["rules"]);
}

TEST(LabBalance, WarnsOfABlockThatCanBeOutrun) {
  const base::Json outrun = balance(1, {{"BLOCK_SOURCE", "daemon"}, {"EXIT_DELAY_MS", "0"}});
  EXPECT_THAT(outrun["warning"].get<std::string>(), HasSubstr("EXIT_DELAY_MS"));
}

TEST(LabBalance, SaysWhichRulesItMeasured) {
  const testing::Environment settings{{"MONSTER_CHASE", "0.35"}};
  const base::JsonDocument json = lab_json({"balance", "--runs", "1"}, settings);
  const std::string text = testing::output_of(
      {.program = testing::program("lab"), .arguments = {"balance", "--runs", "1"}, .environment = settings});
  EXPECT_THAT(text, HasSubstr(" monsterChase=0.35"));
  EXPECT_THAT(text, HasSubstr("Rule set: " + base::sha256_hex(json.root()["rules"].dump())));
}

TEST(LabBalance, NobodyMovesFasterThanTheCooldown) {
  const base::Json players = balance(1, {{"MOVE_COOLDOWN_MS", "150"}})["players"];
  EXPECT_EQ(players["casual"]["paceMs"], 320);
  EXPECT_EQ(players["expert"]["paceMs"], 150);
  EXPECT_EQ(balance(1, {{"MOVE_COOLDOWN_MS", "150"}}, {"--pace-ms", "10"})["paceMs"], 150);
}

TEST(LabBalance, WarnsOfAnExpertWhoProfitsAndNotAtTheMultipliersThatItGives) {
  const base::Json exposed = balance(100, two_or_three());
  EXPECT_GT(number(exposed["players"]["expert"], "returnToPlayer"), 1);
  EXPECT_THAT(run_lab({"balance", "--runs", "100"}, two_or_three()).out,
              ContainsRegex("WARNING: expert.* gets back more than its stake.*DUNGEON_GENERATORS=rooms "
                            "ESCAPE_MULTIPLIER=0\\."));

  const base::Json& safe = exposed["safeMultipliers"];
  const base::Json covered = balance(100, {{"ESCAPE_MULTIPLIER", safe["escapeMultiplier"].dump()},
                                           {"TREASURE_MULTIPLIER", safe["treasureMultiplier"].dump()}});
  EXPECT_THAT(number(covered["players"]["expert"], "returnToPlayer"),
              AllOf(::testing::Gt(0.9), ::testing::Lt(1)));
  EXPECT_TRUE(covered["warning"].is_null());
}

TEST(LabBalance, TheExpertUsesThePausesOfASlowHunterThatNeverErrs) {
  const base::Json expert =
      balance(40, {{"DIFFICULTY_PRESET", "easy"}, {"MONSTER_CHASE", "1"}}, {"--bot", "expert"});
  EXPECT_LT(number(expert, "houseWinRate"), 0.15);
}

TEST(LabBalance, ItsPageIsSelfContainedAndPlotsDepthAndPace) {
  const testing::TempFolder folder;
  const testing::Finished lab =
      run_lab({"balance", "--all", "--runs", "2", "--html", folder / "edge.html"}, {{"MONSTER_SPEED", "0"}});
  EXPECT_EQ(lab.status, 0) << lab.err;
  EXPECT_THAT(lab.out, AllOf(ContainsRegex("\ncasino +BTC +3 +70% "),
                             HasSubstr("override MONSTER_SPEED in every row")));
  const std::string page = folder.read("edge.html");
  expect_self_contained(page);
  EXPECT_THAT(page, AllOf(HasSubstr("Against depth"), HasSubstr("Against pace"), HasSubstr("<svg"),
                          HasSubstr("Presets by chains"), Not(ContainsRegex("[ ,\"]-?(nan|inf)"))));
}

TEST(LabBalance, KeepsAnUnknownChainsNameAsText) {
  const testing::TempFolder folder;
  run_lab({"balance", "--runs", "1", "--html", folder / "edge.html"}, {{"CRYPTO_TYPE", "<i>"}});
  EXPECT_THAT(folder.read("edge.html"), Not(ContainsRegex("<[iI]>")));
}

TEST(LabBalance, KeepsAnOlderReportIfItFails) {
  const testing::TempFolder folder;
  const std::string file = folder.write("edge.html", "older");
  EXPECT_EQ(run_lab({"balance", "--all", "--tuned", "/nowhere", "--html", file}).status, 2);
  EXPECT_EQ(folder.read("edge.html"), "older");
}

TEST(LabBalance, NamesTheCauseOfBadInput) {
  for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"balance", "--runs", "0"}, "--runs"},
           {{"balance", "--bot", "genius"}, "casual, expert, insider, oracle"},
           {{"balance", "--tuned", "config"}, "--all"},
           {{"balance", "--all", "--tuned", "/nowhere"}, "normal-WOW.json"},
           {{"balance", "--html", "/nowhere/edge.html"}, "/nowhere/edge.html"},
           {{"calibrate", "--target", "0.5", "--runs", "99"}, "at least 100"},
           {{"calibrate"}, "give a target"},
           {{"calibrate", "--target", "55"}, "from 0 to 1"},
           {{"calibrate", "--target", "0.5", "--target-return", "1"}, "excludes"},
           {{"calibrate", "--target", "0.5", "--out", "/nowhere/rules.json"}, "/nowhere/rules.json"}}) {
    const testing::Finished lab = run_lab(arguments);
    EXPECT_EQ(lab.status, 2) << cause;
    EXPECT_THAT(lab.err, HasSubstr(cause));
    EXPECT_EQ(lab.out, "");
  }
}

class TunedPreset : public ::testing::TestWithParam<std::size_t> {};

INSTANTIATE_TEST_SUITE_P(Preset, TunedPreset,
                         ::testing::Range<std::size_t>(0, config::options::kPresetNames.size()));

// Few runs find only a gross drift. `scripts/tune tables` holds the presets and the files to one point.
TEST_P(TunedPreset, IsNearItsTargetAndTheExpertDoesBetter) {
  const std::string preset(config::options::kPresetNames.at(GetParam()));
  const base::Json casual = balance(300, {{"DIFFICULTY_PRESET", preset}});
  EXPECT_NEAR(number(casual, "houseWinRate"), config::kPresetTargetsPercent.at(GetParam()) / 100.0,
              1.5 * margin(casual, "houseWinRate"));
  EXPECT_EQ(number(casual, "stuck"), 0);
  const base::Json& expert = casual["players"]["expert"];
  EXPECT_LT(expert["intervals"]["houseWinRate"][1], casual["intervals"]["houseWinRate"][0]);
  EXPECT_GT(expert["intervals"]["returnToPlayer"][0], casual["intervals"]["returnToPlayer"][1]);
  // It is the better player too, and not just the faster one.
  EXPECT_LT(expert["catches"], casual["catches"]);
}

TEST(TunedFiles, AreNearTheirTargetsUnderAnyPresetAndChain) {
  const std::string folder = testing::source_path("config/tuned");
  const base::Json pairs = balance(60, {}, {"--all", "--tuned", folder})["pairs"];
  ASSERT_EQ(pairs.size(), std::ranges::distance(std::filesystem::directory_iterator(folder)));
  for (const base::Json& pair : pairs) {
    const std::string file = fmt::format("{}/{}-{}.json", folder, pair["preset"].get<std::string>(),
                                         pair["chain"].get<std::string>());
    EXPECT_NEAR(number(pair, "houseWinRate"), number(pair, "target"), 2 * margin(pair, "houseWinRate"))
        << file;
    EXPECT_THAT(pair["overridden"], ::testing::IsEmpty());
    EXPECT_EQ(balance(1, {{"RULES_FILE", file}})["rules"], pair["rules"]) << file;
  }
}

}  // namespace
}  // namespace fairdelve::lab
