#include "config/resolve.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "config/catalog.hpp"
#include "config/chains.hpp"
#include "config/daemon_options.hpp"
#include "config/lobby_options.hpp"
#include "config/misplaced.hpp"
#include "config/names.hpp"
#include "config/options.hpp"
#include "config/parse.hpp"
#include "config/presets.hpp"
#include "config/rules_file.hpp"
#include "config/secret_files.hpp"
#include "game/rules/match_options.hpp"

namespace fairdelve::config {
namespace {

using Warnings = std::vector<std::string>;
using game::options::kLevels;

constexpr int kCountdownTicks = 12;
constexpr int kExitDelayWithDaemonMs = 3000;

game::OptionValue read_variable(const game::Option& option, const Variable& variable, Warnings& warnings) {
  const std::string_view text = base::trim(variable.value);
  std::string called(option.variable);
  if (!variable.file.empty()) called += " in " + base::quote(variable.file);
  refuse_misplaced_secret(option, text, called);
  if (&option == &kLevels && parse_decimal(text, 0).value_or(option.min) < option.min) {
    warnings.push_back(fmt::format("{0} is below {1}, so {1} is used", called, option.min));
    return option.min;
  }
  return parse_value(option, text, called);
}

void offer_environment(const Environment& environment, Values& values, Warnings& warnings) {
  for (const game::Option* option : all_settings()) {
    const Variable* variable = find_set(environment, option->variable);
    if (variable == nullptr) continue;
    values.offer(*option, read_variable(*option, *variable, warnings),
                 variable->file.empty() ? "environment" : base::printable(variable->file));
  }
}

Chain find_chain(const std::string& name, Warnings& warnings) {
  std::vector<std::string_view> known;
  for (const Chain& chain : kChains) {
    if (chain.name == name) return chain;
    known.push_back(chain.name);
  }
  warnings.push_back(fmt::format("{} {} is none of {}, so it is tuned to {} level and a block every {} ms",
                                 game::options::kChain.variable, base::quote(name), fmt::join(known, ", "),
                                 kUnknownChain.levels, kUnknownChain.block_time_ms));
  return kUnknownChain;
}

void offer_chain(Values& values, Warnings& warnings) {
  const std::string name = values.text(game::options::kChain);
  const Chain chain = find_chain(name, warnings);
  const std::string source = "chain " + name;
  values.offer(game::options::kBlockTime, chain.block_time_ms, source);
  if (values.text(options::kTuningDisabled) == "false") values.offer(kLevels, chain.levels, source);
}

void offer_preset(Values& values) {
  const std::string name = values.text(options::kPreset);
  const auto column = std::ranges::find(options::kPresetNames, name) - options::kPresetNames.begin();
  for (const PresetRow& row : kPresetTable) values.offer(*row.option, row.values[column], "preset " + name);
}

void offer_payouts(Values& values) {
  using game::options::kEscapeMultiplier;
  using game::options::kTreasureMultiplier;
  for (const game::Option* fixed : {&kEscapeMultiplier, &kTreasureMultiplier}) {
    if (values.source(*fixed) == kDefaultSource) continue;
    for (const game::Option* option : game::options::kBeyondFixedOdds) {
      values.offer(*option, 0, fixed->variable);
    }
    values.offer(kTreasureMultiplier, values.get(kEscapeMultiplier), fixed->variable);
  }
  if (values.text(game::options::kBlockSource) == "daemon") {
    values.offer(game::options::kExitDelay, kExitDelayWithDaemonMs, game::options::kBlockSource.variable);
  }
}

void offer_computed_defaults(const Environment& environment, Values& values) {
  for (const game::Option* endpoint : {&options::kPrimaryEndpoint, &options::kFallbackEndpoint}) {
    // The lab opens no secret's file, but must measure the rules that the server will have.
    if (!values.text(*endpoint).empty() || find_set(environment, file_variable_of(*endpoint)) != nullptr) {
      values.offer(game::options::kBlockSource, "daemon", endpoint->variable);
    }
  }
  const std::filesystem::path data_dir = values.text(options::kDataDir);
  values.offer(options::kSigningKeyFile, (data_dir / options::kKeyFileName).string(), kDefaultSource);
  values.offer(options::kIoThreads, std::min(base::core_count(), options::kIoThreads.max), kDefaultSource);
  values.offer(options::kGenerators, fmt::to_string(fmt::join(generator_names(), ",")), kDefaultSource);
  values.offer(options::kMatchModes, fmt::to_string(fmt::join(game::mode_names(), ",")), kDefaultSource);
  using game::options::kCountdown;
  values.offer(kCountdown,
               std::min(kCountdownTicks * values.number(game::options::kTick), kCountdown.default_number),
               kDefaultSource);
}

}  // namespace

Values resolve(const Environment& environment, Warnings& warnings) {
  check_names(environment, warnings);
  Values values;
  offer_environment(environment, values, warnings);
  if (const std::string path = values.text(options::kRulesFile); !path.empty()) {
    offer_rules_file(path, values);
  }
  offer_chain(values, warnings);
  offer_preset(values);
  offer_computed_defaults(environment, values);
  offer_payouts(values);
  return values;
}

}  // namespace fairdelve::config
