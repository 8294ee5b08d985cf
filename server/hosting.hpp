#pragma once

#include "config/settings.hpp"
#include "server/registry/heartbeat.hpp"
#include "server/session/services.hpp"

namespace fairdelve::server {

/// Everything that hosts games, put together on the threads, the store and the chain that it is handed. The
/// server and the simulation share it. Its executors must have stopped before it is destroyed.
struct Hosting {
  struct Machine {
    std::vector<net::Executor*> io;
    FairQueue& openers;
    FairQueue& dealers;
    Store& store;
    Chain& chain;
    Metrics& metrics;
    Chance chance;
    base::Boot boot;
  };

  /// Throws InputError, naming the setting that can't be used.
  Hosting(const config::Settings& all_settings, const KeyRing& keys, const Machine& machine);

  /// Once the stored games are resumed.
  void start();
  /// From now on no game starts, and none is lost to its block.
  void stop();
  SessionServices session_services(Placement& placement);

  const config::ServerSettings settings;
  net::Executor& first_io;
  Outages outages;
  /// In a cluster, its one thread stands for the node that was heard of least recently.
  Outages relay_outages;
  Uptime uptime;
  SignsOfLife signs_of_life;
  LoadGauge load;
  RateLimits limits;
  DealingCosts costs;
  Registry registry;
  GameServices game_services;
  Launcher launcher;
  Lobby lobby;
  Heartbeat heartbeat;
};

bool follows_daemon(const config::Settings& settings);

}  // namespace fairdelve::server
