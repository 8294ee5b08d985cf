#include "server/console/overseer.hpp"

#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "config/catalog.hpp"
#include "config/lobby_options.hpp"
#include "game/rules/common_options.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kLookEveryMs = 500;
constexpr int kLooksPerRoll = 4;
constexpr std::size_t kMostPlayersListed = 500;
/// A store that can't be read for this long can't start a game either.
constexpr std::chrono::seconds kFirstLookPatience{10};

bool is_read_again(const game::Option& option) {
  return config::is_rule(option) || &option == &config::options::kMatchModes ||
         std::ranges::count(config::options::kRuleSources, &option) > 0;
}

/// The watch on the daemon is set up once.
void refuse_another_chain(const game::Rules& before, const game::Rules& after) {
  const bool is_real =
      before.block_source == game::BlockSource::daemon || after.block_source == game::BlockSource::daemon;
  if (is_real && (before.block_source != after.block_source || before.chain != after.chain ||
                  before.daemon_silence_ms != after.daemon_silence_ms)) {
    throw base::InputError(
        "with a daemon, a change of the block source, the chain or the silence limit needs a restart");
  }
}

}  // namespace

void Overseer::start() {
  const std::future<void> first_look = first_look_.get_future();
  executor_.post([this] { look(); });
  first_look.wait_for(kFirstLookPatience);
}

config::Settings Overseer::read_settings() const {
  config::Settings fresh = read_settings_();
  refuse_another_chain(*settings_.rules.front(), *fresh.rules.front());
  return fresh;
}

Overseer::Reload Overseer::take_rules_of(config::Settings fresh) {
  Reload reload{registry_.rules.replace(fresh.rules, fresh.match_rules), std::move(fresh.warnings)};
  for (const game::Option* option : config::all_settings()) {
    if (is_read_again(*option) || option == &config::options::kPort ||
        fresh.values.get(*option) == settings_.values.get(*option)) {
      continue;
    }
    reload.warnings.push_back(fmt::format("{} has changed, and takes a restart", option->variable));
  }
  if (reload.has_changed) {
    spdlog::info("new games get new rules");
    lobby_.send_away_from([](const std::string& /*queue*/) { return true; });
  }
  return reload;
}

std::string Overseer::roll() const {
  base::JsonWriter json;
  json.open_object().member("count", registry_.presence.connected_count());
  return json.list("players", registry_.presence.connected(kMostPlayersListed)).close_object().str();
}

void Overseer::look() {
  registry_.orders.refresh(registry_.store, executor_, [this](bool is_fresh) {
    timer_ = executor_.at(executor_.now() + kLookEveryMs, [this] { look(); });
    if (!is_fresh) return;
    follow_reloads();
    if (!settings_.server.database_url.empty() && looks_++ % kLooksPerRoll == 0) publish_roll();
  });
}

// A lone server has taken the rules as it stored the order.
void Overseer::follow_reloads() {
  const std::optional<std::string> before =
      std::exchange(last_reload_, registry_.orders.in_force()->last_reload);
  if (!before) first_look_.set_value();
  if (!before || before == last_reload_ || settings_.server.database_url.empty()) return;
  try {
    take_rules_of(read_settings());
  } catch (const base::InputError& error) {
    spdlog::error("keeping the old rules: {}", base::printable(error.what()));
  }
}

void Overseer::publish_roll() {
  std::string latest = roll();
  if (latest == published_roll_) return;
  registry_.store.write({Roll{latest}}, executor_, [this, latest](bool stored) {
    if (stored) published_roll_ = latest;
  });
}

}  // namespace fairdelve::server
