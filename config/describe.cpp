#include "config/describe.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "config/catalog.hpp"
#include "config/daemon_options.hpp"
#include "config/presets.hpp"
#include "game/match_options.hpp"

namespace fairdelve::config {
namespace {

std::string help_for(const game::Option& option) {
  const std::string fixed_default = option.spell(option.default_value());
  const std::string range = option.kind == game::OptionKind::text ? "" : option.range() + "; ";
  return fmt::format("  {:<29}{}\n  {:<29}({}default: {})\n", option.variable, option.help, "", range,
                     default_in_words(option).value_or(fixed_default));
}

std::string masked(const game::Option& option, const std::string& value) {
  constexpr std::string_view kMask = "********";
  const bool is_endpoint = &option == &options::kPrimaryEndpoint || &option == &options::kFallbackEndpoint;
  const std::size_t scheme = value.find("://");
  if (!is_endpoint || scheme == std::string::npos) return std::string(kMask);
  // A login comes before the host, and a provider's key after it.
  const std::size_t login = value.rfind('@');
  const std::size_t host = login == std::string::npos ? scheme + 3 : login + 1;
  const std::size_t path = std::min(value.find_first_of("/?", host), value.size());
  return fmt::format(
      "{}{}{}{}", value.substr(0, scheme + 3), login == std::string::npos ? "" : fmt::format("{}@", kMask),
      value.substr(host, path - host), path + 1 < value.size() ? fmt::format("/{}", kMask) : "");
}

}  // namespace

std::string settings_help() {
  std::string help =
      "Settings are environment variables, which beat --env-file, then RULES_FILE, the chain and the "
      "preset.\n";
  for (const SettingGroup& group : setting_groups()) {
    help += fmt::format("\n{}:\n", group.title);
    for (const game::Option* option : group.options) help += help_for(*option);
  }
  return help;
}

std::string print_config(const Settings& settings) {
  std::string lines;
  for (const game::Option* option : all_settings()) lines += setting_line(*option, settings.values) + '\n';
  return lines;
}

std::string setting_line(const game::Option& option, const Values& values) {
  const std::string value = option.allows(values.get(option)) ? option.spell(values.get(option)) : "";
  return fmt::format("{}={} ({})", option.variable,
                     is_secret(option) && !value.empty() ? masked(option, value) : value,
                     values.source(option));
}

std::optional<std::string_view> default_in_words(const game::Option& option) {
  if (&option == &options::kNodeUrl) return "the address that it listens on";
  if (&option == &options::kSigningKeyFile) return "keys.json in DATA_DIR";
  if (&option == &options::kIoThreads) return "the number of cores";
  if (&option == &options::kGenerators) return "all";
  if (&option == &game::options::kCountdown) return "12 ticks, up to 3000";
  if (&option == &game::options::kLevels || &option == &game::options::kBlockTime) return "the chain's";
  if (std::ranges::find(kPresetTable, &option, &PresetRow::option) != kPresetTable.end()) {
    return "the preset's";
  }
  if (!option.allows(option.default_value())) return "none";
  return std::nullopt;
}

}  // namespace fairdelve::config
