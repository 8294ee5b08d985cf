#include "tools/lab/bench/trial.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "config/catalog.hpp"
#include "config/parse.hpp"
#include "tools/lab/level.hpp"

namespace fairdelve::lab {
namespace {

constexpr std::string_view kOptionPrefix = "option.";
constexpr game::Option kSeedText{.kind = game::OptionKind::text, .min = 1, .max = 128};

void read_option(std::string_view name, std::string_view text, Trial& trial) {
  const std::vector<const game::Option*> all = config::all_settings();
  const auto found = std::ranges::find(all, name, &game::Option::name);
  if (found == all.end() || !config::is_rule(**found)) {
    throw base::InputError(fmt::format("there is no option {}", base::quote(name)));
  }
  const game::Option& option = **found;
  try {
    game::OptionValue value = config::parse_value(option, base::trim(text), name);
    if (value != trial.values.get(option)) trial.changed.push_back(&option);
    trial.values.set(option, std::move(value));
  } catch (const base::InputError& error) {
    throw game::OptionError({&option}, error.what());
  }
}

void read_parameter(const std::string& name, const std::string& text, Trial& trial) {
  if (name.starts_with(kOptionPrefix)) {
    read_option(std::string_view(name).substr(kOptionPrefix.size()), text, trial);
  } else if (name == "generator") {
    trial.generator = &config::generator_named(text, name);
  } else if (name == "seed") {
    trial.seed = std::get<std::string>(config::parse_value(kSeedText, text, name));
  } else if (name == "depth") {
    trial.shows_curve = text == "curve";
    if (!trial.shows_curve) trial.depth = std::get<int>(config::parse_value(kDepth, text, name));
  } else if (name == "moves") {
    trial.moves = text;
  } else {
    throw base::InputError(fmt::format("there is no parameter {}", base::quote(name)));
  }
}

}  // namespace

AuditPlan Trial::plan() const {
  const std::vector<int> depths = shows_curve ? curve_of(*generator) : std::vector{depth};
  return {.rules = rules_of_one_level(*generator, values),
          .seed_prefix = seed,
          .seed_count = kBenchLevels / static_cast<int>(depths.size()),
          .depths = depths,
          .each_seed_takes_all_depths = true};
}

Trial read_trial(const Query& query, const config::Settings& settings) {
  Trial trial{.generator = settings.rules.front()->generator};
  for (const game::Option* option : config::all_settings()) {
    if (config::is_rule(*option)) trial.values.set(*option, settings.values.get(*option));
  }
  for (const auto& [name, text] : query) read_parameter(name, text, trial);
  return trial;
}

std::vector<int> curve_of(const game::Generator& generator) {
  const std::span<const int> claimed = game::audit::claims_of(generator).depths;
  std::vector<int> curve{claimed.front(), claimed[claimed.size() / 2], claimed.back()};
  curve.erase(std::ranges::unique(curve).begin(), curve.end());
  return curve;
}

}  // namespace fairdelve::lab
