#pragma once

#include <functional>
#include <future>

#include "config/settings.hpp"
#include "server/lobby/lobby.hpp"

namespace fairdelve::server {

/// Reads the settings as the program did at its start. Throws InputError.
using SettingsSource = std::function<config::Settings()>;

/// Keeps this server in step with the operator's orders, whichever node they were given to. It works on one
/// executor, which must have stopped before it is destroyed.
class Overseer {
 public:
  struct Reload {
    bool has_changed = false;
    std::vector<std::string> warnings;
  };

  /// `settings` are those that the server started with.
  Overseer(Registry& registry, Lobby& lobby, net::Executor& executor, const config::Settings& settings,
           SettingsSource read_settings)
      : registry_(registry),
        lobby_(lobby),
        executor_(executor),
        settings_(settings),
        read_settings_(std::move(read_settings)) {}

  /// From another thread. It waits for the first look, so that no ban or pause lapses at a restart.
  void start();

  net::Executor& executor() const { return executor_; }
  /// Throws InputError if its rules can't take the place of the old ones.
  config::Settings read_settings() const;
  /// For new games.
  Reload take_rules_of(config::Settings fresh);
  /// `{count, players}`, of those who are connected to this server.
  std::string roll() const;

 private:
  void look();
  void follow_reloads();
  void publish_roll();

  Registry& registry_;
  Lobby& lobby_;
  net::Executor& executor_;
  const config::Settings& settings_;
  SettingsSource read_settings_;
  std::promise<void> first_look_;
  std::optional<std::string> last_reload_;  ///< Nothing before the first look.
  std::string published_roll_;
  int looks_ = 0;
  std::unique_ptr<net::Timer> timer_;
};

}  // namespace fairdelve::server
