#include "tests/tools/lab.hpp"

#include <sstream>

#include <gtest/gtest.h>

#include "tests/support/paths.hpp"

namespace fairdelve::lab {

testing::Environment cramped_settings() {
  return {{"DUNGEON_WIDTH", "12"},          {"DUNGEON_HEIGHT", "10"},         {"DUNGEON_ROOM_WIDTH_MIN", "4"},
          {"DUNGEON_ROOM_HEIGHT_MIN", "8"}, {"DUNGEON_ROOM_HEIGHT_MAX", "8"}, {"DUNGEON_CORRIDOR_MIN", "2"}};
}

testing::Finished run_lab(const Arguments& arguments, const testing::Environment& environment) {
  return testing::run(
      {.program = testing::program("lab"), .arguments = arguments, .environment = environment});
}

std::vector<base::JsonDocument> lab_levels(Arguments arguments, const testing::Environment& environment) {
  arguments.insert(arguments.begin(), {"level", "--json"});
  const testing::Finished lab = run_lab(arguments, environment);
  EXPECT_EQ(lab.status, 0) << lab.err;
  std::vector<base::JsonDocument> levels;
  std::istringstream lines(lab.out);
  for (std::string line; std::getline(lines, line);) levels.emplace_back(line);
  return levels;
}

}  // namespace fairdelve::lab
