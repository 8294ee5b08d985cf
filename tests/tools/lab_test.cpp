#include "tests/tools/lab.hpp"

#include <gmock/gmock.h>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::lab {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST(LabLevel, PrintsALevelWhoseFingerprintAnyoneCanCheck) {
  const base::JsonDocument document = lab_levels({"--depth", "2", "any \"text\" é"}).at(0);
  const base::JsonField line = document.root();
  EXPECT_EQ(line["depth"].integer(), 2);
  EXPECT_EQ(line["levelSeed"].text(), "any \"text\" é:L2");
  EXPECT_EQ(line["generatorVersion"].integer(), 1);
  EXPECT_EQ(line["fingerprint"].text(),
            base::sha256_hex("fairdelve/layout/v1\nany \"text\" é:L2\n" + line["level"].dump()));
  EXPECT_THAT(line["winningLine"].text(), MatchesRegex("[UDLRW]+"));
}

TEST(LabLevel, HasTreasureFromTheLastDepthDown) {
  for (const int depth : {1, 2, 3, 4, 40}) {
    const auto levels = lab_levels({"--depth", std::to_string(depth), "seed"}, {{"CRYPTO_TYPE", "BTC"}});
    EXPECT_EQ(levels.at(0).root()["level"].find("treasure").has_value(), depth >= 3) << depth;
  }
}

TEST(LabLevel, KeepsTheOrderOfManySeeds) {
  Arguments seeds(1100);
  for (std::size_t i = 0; i < seeds.size(); ++i) seeds[i] = std::to_string(i);
  Arguments printed;
  for (const base::JsonDocument& line : lab_levels(seeds, {{"DIFFICULTY_PRESET", "easy"}})) {
    printed.push_back(line.root()["levelSeed"].text());
  }
  EXPECT_EQ(printed, seeds);
}

TEST(LabLevel, TakesASeedAsItIs) {
  for (const std::string seed : {"", "[a,b]", "[]", "{}", "++", "level", "-x", " a\nb "}) {
    const auto levels = lab_levels({"--", seed});
    ASSERT_EQ(levels.size(), 1U) << seed;
    EXPECT_EQ(levels[0].root()["levelSeed"].text(), seed);
  }
}

TEST(LabLevel, DrawsTheMapWithItsLine) {
  const testing::Finished lab = run_lab({"level", "--generator", "ROOMS", "seed"});
  const base::JsonDocument same = lab_levels({"seed"}).at(0);
  EXPECT_EQ(lab.status, 0);
  EXPECT_THAT(lab.out, AllOf(HasSubstr("depth 1 of 2"), HasSubstr("###"), HasSubstr("***"),
                             HasSubstr(same.root()["fingerprint"].text()),
                             HasSubstr(same.root()["winningLine"].text())));
}

TEST(LabLevel, MarksTheFallback) {
  const testing::Environment cramped = cramped_settings();
  const base::JsonDocument line = lab_levels({"seed"}, cramped).at(0);
  EXPECT_TRUE(line.root()["fallback"].boolean());
  EXPECT_EQ(line.root()["retries"].integer(), 64);
  EXPECT_FALSE(lab_levels({"seed"}).at(0).root()["fallback"].boolean());
  EXPECT_THAT(run_lab({"level", "--depth", "3", "seed"}, cramped).out,
              HasSubstr("depth 3, rooms version 1, the fallback level"));
}

TEST(LabLevel, BareLeavesOutTheLooks) {
  EXPECT_TRUE(lab_levels({"--generator", "keep", "seed"}).at(0).root()["level"].find("paint"));
  EXPECT_FALSE(lab_levels({"--generator", "keep", "--bare", "seed"}).at(0).root()["level"].find("paint"));
}

TEST(LabSettings, RealVariablesBeatTheEnvFileUnlessEmpty) {
  const testing::TempFolder folder;
  const std::string file = folder.write(".env", "DUNGEON_WIDTH=50\nDUNGEON_HEIGHT=30\n");
  const auto levels =
      lab_levels({"--env-file", file, "seed"}, {{"DUNGEON_WIDTH", "60"}, {"DUNGEON_HEIGHT", ""}});
  EXPECT_EQ(levels.at(0).root()["level"]["width"].integer(), 60);
  EXPECT_EQ(levels.at(0).root()["level"]["height"].integer(), 30);
}

TEST(LabSettings, WarningsStayOutOfTheOutput) {
  const testing::Finished lab = run_lab({"level", "--json", "seed"}, {{"CRYPTO_TYPE", "DOGE"}});
  EXPECT_THAT(lab.out, StartsWith("{"));
  EXPECT_THAT(lab.err, HasSubstr("warning: CRYPTO_TYPE"));
}

TEST(LabCommandLine, BadInputIsNamedAndExitsWithTwo) {
  const testing::TempFolder folder;
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{}, "subcommand"},
      {{"levle"}, "levle"},
      {{"level"}, "SEED"},
      {{"level", "--jsno", "a"}, "--jsno"},
      {{"level", "--depth", "0", "a"}, "--depth"},
      {{"level", "--depth", "two", "a"}, "--depth"},
      {{"level", "--generator", "room", "a"}, "did you mean rooms?"},
      {{"level", "a", "caf\xE9"}, "not UTF-8"},
      {{"level", "--json", "--svg", "a"}, "--svg"},
      {{"level", "--svg", "--layers", "step", "a"}, "did you mean steps?"},
      {{"level", "--layers", "steps", "a"}, "--svg"},
      {{"bench", "--port", "65536"}, "--port"},
      {{"audit", "--seeds", "0"}, "--seeds"},
      {{"audit", "--depth", "0"}, "--depth"},
      {{"audit", "--seed", "a\nb"}, "--seed"},
      {{"audit", "--html", folder / "absent" / "report.html"}, "No such file"},
      {{"level", "--env-file", folder / "absent", "a"}, "No such file"},
      {{"--env-file", folder.write(".env", "DUNGEON_LEVELS=33"), "level", "a"}, "DUNGEON_LEVELS"},
  };
  for (const auto& [arguments, cause] : cases) {
    const testing::Finished lab = run_lab(arguments);
    EXPECT_EQ(lab.status, 2) << cause;
    EXPECT_EQ(lab.out, "");
    EXPECT_THAT(lab.err, HasSubstr(cause));
  }
}

TEST(LabCommandLine, HelpAndVersionNeedNoGoodSettings) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--help"}, "MONSTER_SPEED"}, {{"level", "--help"}, "--depth"}, {{"--version"}, "fairdelve-lab "}};
  for (const auto& [arguments, text] : cases) {
    const testing::Finished lab = run_lab(arguments, {{"PORT", "x"}});
    EXPECT_EQ(lab.status, 0);
    EXPECT_THAT(lab.out, HasSubstr(text));
  }
}

}  // namespace
}  // namespace fairdelve::lab
