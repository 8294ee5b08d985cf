#include "tools/lab/calibrate/command.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/text.hpp"
#include "game/rules/common_options.hpp"
#include "game/rules/generator.hpp"
#include "tools/lab/balance/report.hpp"
#include "tools/lab/rules_file.hpp"

namespace fairdelve::lab {
namespace {

constexpr int kRunsForASureSearch = 2000;

Goal goal_of(const CalibrateRequest& request) {
  if (!request.rate_milli && !request.return_milli) {
    throw base::InputError("give a target, as in: --target 0.55, or: --target-return 0.95");
  }
  return {request.return_milli.has_value(),
          request.return_milli.value_or(request.rate_milli.value_or(0)) / 1000.0};
}

/// A variable beats a rules file, so the server wouldn't take another value.
bool is_pinned(const game::Option& option, const config::Environment& environment) {
  return config::find_set(environment, option.variable) != nullptr;
}

void write_rules(const std::filesystem::path& path, std::string_view text) {
  try {
    base::write_new_file(path, text, base::Readers::anyone);
  } catch (const base::InputError& error) {
    throw base::unusable("--out", path, error.what());
  }
}

/// So that a mistyped name doesn't cost a long search.
void expect_writable(const std::filesystem::path& path) {
  write_rules(path, "{}\n");
  std::filesystem::remove(path);
}

/// All that the figures depend on and a bare server wouldn't have, so that the file is right under any
/// preset.
std::vector<const game::Option*> options_to_write(const config::Settings& settings,
                                                  const game::Rules& found) {
  std::vector<const game::Option*> options = options_for(*found.generator);
  std::erase_if(options, [&](const game::Option* option) {
    return option != &game::options::kChain && settings.values.source(*option) == config::kDefaultSource &&
           found.values.get(*option) == option->default_value();
  });
  return options;
}

std::vector<Row> changes_between(const game::Rules& start, const game::Rules& found) {
  std::vector<Row> rows;
  for (const game::Option* option : options_for(*found.generator)) {
    const game::OptionValue from = start.values.get(*option);
    const game::OptionValue to = found.values.get(*option);
    if (from != to) {
      rows.push_back({"", std::string(option->name), option->spell(to), "was " + option->spell(from)});
    }
  }
  return rows;
}

std::string verdict_of(const CalibrateRequest& request, const Goal& goal, const Calibration& calibration) {
  const auto spell = [&goal](double value) {
    return goal.is_return ? fmt::format("{:.3f}", value) : percent_text(value);
  };
  const Player player = request.sampling.player;
  const std::string subject = fmt::format("{} of {} for {}", goal.is_return ? "A return" : "A house win rate",
                                          spell(goal.value), name_of(player));
  const std::string found = spell(goal.figure_in(calibration.balance.figures(player)).value);
  if (calibration.is_reached) {
    return fmt::format("{} is reached: {} on fresh seeds, within {}.", subject, found,
                       spell(calibration.tolerance));
  }
  return fmt::format("{} wasn't reached. The nearest is {}.", subject, found);
}

}  // namespace

bool print_calibration(const CalibrateRequest& request, const config::Settings& settings,
                       const config::Environment& environment) {
  const Goal goal = goal_of(request);
  if (request.sampling.seeds.count < kLeastCalibratingRuns) {
    throw base::InputError(
        fmt::format("--runs must be at least {} to tell whether a target is met", kLeastCalibratingRuns));
  }
  const game::SharedRules& start = settings.rules.front();
  const bool is_depth_pinned = is_pinned(game::options::kLevels, environment);
  if (request.varies_depth && is_depth_pinned) {
    throw base::InputError(
        "--vary-depth can't work while DUNGEON_LEVELS is set, since a variable beats a rules file");
  }
  const bool varies_depth = request.varies_depth || (!has_monsters(*start) && !is_depth_pinned);
  expect_writable(request.out_file);

  std::vector<Lever> levers;
  std::vector<std::string_view> held;
  for (const Lever& lever : levers_of(*start)) {
    is_pinned(*lever.option, environment) ? held.push_back(lever.option->variable) : levers.push_back(lever);
  }
  const Calibration calibration = calibrate(start, goal, request.sampling, levers, varies_depth);
  const game::Rules& found = *calibration.balance.rules;
  const std::string file = rules_file_of(options_to_write(settings, found), found.values);
  if (calibration.is_reached) write_rules(request.out_file, file);

  if (request.json) {
    base::Json json = balance_to_json(calibration.balance);
    json[goal.is_return ? "targetReturn" : "target"] = goal.value;
    json["tolerance"] = calibration.tolerance;
    json["reached"] = calibration.is_reached;
    json["rulesFile"] = base::Json::parse(file);
    print(json.dump() + '\n');
    return calibration.is_reached;
  }
  std::string text =
      fmt::format("{}\n{}\n{}", as_text(calibration.balance), verdict_of(request, goal, calibration),
                  in_columns(changes_between(*start, found)));
  if (!held.empty()) text += fmt::format("Held as the environment sets them: {}\n", fmt::join(held, ", "));
  if (calibration.is_reached) {
    text += fmt::format("Wrote {}. Name it as RULES_FILE, with DUNGEON_GENERATORS={}.\n",
                        base::quote(request.out_file), found.generator->name);
  } else {
    text += varies_depth || is_depth_pinned ? "No file was written.\n"
                                            : "No file was written. --vary-depth may get further.\n";
    if (request.sampling.seeds.count < kRunsForASureSearch) {
      text += "With so few --runs, the search may have gone astray.\n";
    }
  }
  print(text);
  return calibration.is_reached;
}

}  // namespace fairdelve::lab
