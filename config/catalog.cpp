#include "config/catalog.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "config/access_options.hpp"
#include "config/daemon_options.hpp"
#include "config/lobby_options.hpp"
#include "game/rules/common_options.hpp"
#include "game/rules/generator.hpp"
#include "game/rules/match_options.hpp"

namespace fairdelve::config {

std::vector<SettingGroup> setting_groups() {
  std::vector<SettingGroup> groups{
      {"The server", options::kServer},          {"Access and limits", options::kAccess},
      {"The chain's daemon", options::kDaemon},  {"Choosing the rules", options::kRuleSources},
      {"Every game", game::options::kCommon},    {"Seals, ticks and pots", game::options::kMatchSettings},
      {"Seats and spectators", options::kLobby},
  };
  for (const game::Generator* generator : game::current_generators()) {
    groups.push_back({fmt::format("The {} generator", generator->name), generator->options});
  }
  return groups;
}

std::vector<const game::Option*> all_settings() {
  std::vector<const game::Option*> all;
  for (const SettingGroup& group : setting_groups()) {
    all.insert(all.end(), group.options.begin(), group.options.end());
  }
  return all;
}

std::vector<std::string_view> generator_names() {
  std::vector<std::string_view> names;
  for (const game::Generator* generator : game::current_generators()) names.push_back(generator->name);
  return names;
}

bool is_rule(const game::Option& option) {
  return !option.name.empty();
}

bool is_secret(const game::Option& option) {
  constexpr std::array kSecrets{
      &options::kDatabaseUrl, &options::kTicketSecret,    &options::kAdminToken,      &options::kRpcUser,
      &options::kRpcPassword, &options::kPrimaryEndpoint, &options::kFallbackEndpoint};
  return std::ranges::find(kSecrets, &option) != kSecrets.end();
}

bool guards_access(const game::Option& option) {
  if (&option == &options::kSiteName || &option == &options::kSiteUrl) return false;
  constexpr std::array kOthers{&options::kBindAddress, &options::kMetricsAddress, &options::kRpcCaFile};
  return std::ranges::find(options::kAccess, &option) != options::kAccess.end() ||
         std::ranges::find(kOthers, &option) != kOthers.end();
}

}  // namespace fairdelve::config
