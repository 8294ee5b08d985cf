#include "tests/tools/lab.hpp"

#include <sstream>
#include <thread>

#include <gmock/gmock.h>
#include <sched.h>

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

testing::Finished run_lab_on_one_core(const Arguments& arguments) {
  testing::Finished lab;
  std::jthread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    lab = run_lab(arguments);
  }).join();
  return lab;
}

base::JsonDocument lab_json(Arguments arguments, const testing::Environment& environment) {
  arguments.emplace_back("--json");
  const testing::Finished lab = run_lab(arguments, environment);
  EXPECT_EQ(lab.err, "");
  return base::JsonDocument(lab.out);
}

void expect_self_contained(const std::string& page) {
  EXPECT_THAT(page, ::testing::StartsWith("<!doctype html>"));
  for (const char* foreign : {"<script", "<link", "src=", "url(", "http:", "https:"}) {
    EXPECT_THAT(page, ::testing::Not(::testing::HasSubstr(foreign)));
  }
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
