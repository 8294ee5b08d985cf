#include "config/settings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "config/describe.hpp"
#include "config/options.hpp"
#include "config/parse.hpp"
#include "config/resolve.hpp"
#include "game/deal.hpp"
#include "game/generator.hpp"

namespace fairdelve::config {
namespace {

ServerSettings server_settings(const Values& values) {
  return {
      .bind_address = values.text(options::kBindAddress),
      .port = static_cast<std::uint16_t>(values.number(options::kPort)),
      .data_dir = values.text(options::kDataDir),
      .signing_key_file = values.text(options::kSigningKeyFile),
      .database_url = values.text(options::kDatabaseUrl),
      .io_threads = values.number(options::kIoThreads),
      .rate_limits = values.text(options::kRateLimits) == "on",
      .max_connections = values.number(options::kMaxConnections),
      .max_games = values.number(options::kMaxGames),
      .log_level = values.text(options::kLogLevel),
  };
}

std::vector<const game::Generator*> listed_generators(std::string_view list) {
  std::vector<const game::Generator*> generators;
  while (!list.empty()) {
    const std::string_view name = list.substr(0, list.find(','));
    list.remove_prefix(std::min(name.size() + 1, list.size()));
    const game::Generator* generator = &generator_named(base::trim(name), "each name in DUNGEON_GENERATORS");
    if (std::ranges::find(generators, generator) == generators.end()) generators.push_back(generator);
  }
  return generators;
}

game::SharedRules rules_for(const game::Generator& generator, const Values& values) {
  game::OptionValues chosen;
  for (const game::Option* option : game::options_for(generator)) chosen.set(*option, values.get(*option));
  try {
    return game::make_rules(generator, chosen);
  } catch (const game::OptionError& error) {
    std::vector<std::string> involved;
    for (const game::Option* option : error.options()) involved.push_back(setting_line(*option, values));
    throw base::InputError(fmt::format("{}: check {}", error.what(), fmt::join(involved, ", ")));
  }
}

/// Best of five, so sound rules cost three deals.
bool mostly_falls_back(const game::Rules& rules) {
  constexpr int kMajority = 3;
  int fallbacks = 0;
  for (int sample = 0; fallbacks < kMajority && sample - fallbacks < kMajority; ++sample) {
    if (game::deal(rules, fmt::format("sample {}", sample), 1).retries == game::kMaxAttempts) ++fallbacks;
  }
  return fallbacks == kMajority;
}

}  // namespace

Settings load_settings(const Environment& environment) {
  Settings settings;
  settings.values = resolve(environment, settings.warnings);
  settings.server = server_settings(settings.values);
  for (const game::Generator* generator : listed_generators(settings.values.text(options::kGenerators))) {
    settings.rules.push_back(rules_for(*generator, settings.values));
    if (mostly_falls_back(*settings.rules.back())) {
      settings.warnings.push_back(
          fmt::format("with these settings the {} generator rarely makes a good level, so most games get its "
                      "one fallback level; move its options back toward their defaults",
                      generator->name));
    }
  }
  return settings;
}

}  // namespace fairdelve::config
