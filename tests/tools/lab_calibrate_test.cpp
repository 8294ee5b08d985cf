#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/temp_folder.hpp"
#include "tests/tools/lab.hpp"

namespace fairdelve::lab {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class LabCalibrate : public ::testing::Test {
 protected:
  Arguments command(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"calibrate", "--runs", "200", "--out", file()});
    return arguments;
  }

  base::Json calibrated(const Arguments& arguments, const testing::Environment& environment = {}) const {
    return lab_json(command(arguments), environment).root().value();
  }

  /// On other seeds, and with no setting but the file.
  base::Json measured_again(Arguments arguments = {}) const {
    arguments.insert(arguments.begin(), {"balance", "--runs", "200", "--seed", "again"});
    return lab_json(arguments, {{"RULES_FILE", file()}}).root().value();
  }

  std::string file() const { return folder_ / "rules.json"; }
  const testing::TempFolder& folder() const { return folder_; }

 private:
  testing::TempFolder folder_;
};

TEST_F(LabCalibrate, WritesAFileThatMeetsTheTargetOnOtherSeeds) {
  const base::Json found =
      calibrated({"--target", "0.6"}, {{"DIFFICULTY_PRESET", "easy"}, {"CRYPTO_TYPE", "XMR"}});
  EXPECT_EQ(found["reached"], true);
  EXPECT_EQ(found["rulesFile"], base::Json::parse(folder().read("rules.json")));
  const base::Json again = measured_again();
  EXPECT_EQ(again["rules"], found["rules"]);
  EXPECT_EQ(again["rules"]["maxDepth"], 1);
  EXPECT_NEAR(again["houseWinRate"].get<double>(), 0.6, 0.1);
}

TEST_F(LabCalibrate, MeetsAReturnForTheChosenPlayerAndPace) {
  const Arguments player{"--bot", "oracle", "--pace-ms", "1000"};
  Arguments arguments{"--target-return", "2", "--vary-depth"};
  arguments.insert(arguments.end(), player.begin(), player.end());
  EXPECT_EQ(calibrated(arguments, {{"DIFFICULTY_PRESET", "easy"},
                                   {"TREASURE_MULTIPLIER", "3"},
                                   {"ESCAPE_MULTIPLIER", "2"}})["reached"],
            true);
  EXPECT_NEAR(measured_again(player)["returnToPlayer"].get<double>(), 2, 0.15);
}

TEST_F(LabCalibrate, MeetsAReturnWithRisingMultipliersAndLeavesThemRising) {
  EXPECT_EQ(calibrated({"--target-return", "0.85"})["reached"], true);
  const base::Json again = measured_again({});
  EXPECT_NEAR(again["returnToPlayer"].get<double>(), 0.85, 0.03);
  EXPECT_EQ(again["rules"]["treasureRiseMilli"], 800);
}

TEST_F(LabCalibrate, TunesAMazeByItsDepth) {
  const base::Json found = calibrated({"--generator", "maze", "--target", "0.35"});
  EXPECT_GT(found["rulesFile"]["levels"], 2);
  EXPECT_LT(found["tolerance"], 0.02) << "mazes vary little, so few runs tell much";
  EXPECT_NEAR(measured_again({"--generator", "maze"})["houseWinRate"].get<double>(), 0.35, 0.05);
}

TEST_F(LabCalibrate, NamesTheNearestAndWritesNothingIfTheTargetIsOutOfReach) {
  const testing::Finished lab = run_lab(command({"--target", "0"}), {{"CRYPTO_TYPE", "GRIN"}});
  EXPECT_EQ(lab.status, 1);
  EXPECT_THAT(lab.out,
              AllOf(::testing::ContainsRegex("0.0% for casual wasn't reached. The nearest is [1-5][0-9]"),
                    HasSubstr("No file was written.")));
  EXPECT_FALSE(std::filesystem::exists(file()));
}

TEST_F(LabCalibrate, NeverTakesAReturnAboveTheStakeForOneBelowIt) {
  const testing::Finished lab =
      run_lab(command({"--generator", "maze", "--bot", "oracle", "--target-return", "0.999"}),
              {{"BLOCK_SOURCE", "none"},
               {"DUNGEON_LEVELS", "1"},
               {"ESCAPE_MULTIPLIER", "1"},
               {"TREASURE_MULTIPLIER", "1.001"}});
  EXPECT_THAT(lab.out, HasSubstr("wasn't reached. The nearest is 1.001"));
}

TEST_F(LabCalibrate, HoldsWhatTheEnvironmentSets) {
  const testing::Environment held{{"MONSTER_SPEED", "0.9"}, {"DUNGEON_LEVELS", "1"}};
  const testing::Finished lab = run_lab(command({"--target", "0.5"}), held);
  EXPECT_THAT(lab.out, HasSubstr("Held as the environment sets them: MONSTER_SPEED"));
  EXPECT_EQ(base::Json::parse(folder().read("rules.json"))["monsterSpeed"], 0.9);
  EXPECT_THAT(run_lab({"calibrate", "--target", "0.5", "--vary-depth"}, held).err,
              HasSubstr("DUNGEON_LEVELS is set"));
}

TEST_F(LabCalibrate, NeverOverwritesAFile) {
  folder().write("rules.json", "mine");
  const testing::Finished lab = run_lab(command({"--target", "0.5"}));
  EXPECT_EQ(lab.status, 2);
  EXPECT_THAT(lab.err, HasSubstr("rules.json"));
  EXPECT_EQ(folder().read("rules.json"), "mine");
}

}  // namespace
}  // namespace fairdelve::lab
