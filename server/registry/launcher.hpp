#pragma once

#include <functional>
#include <variant>

#include "fairness/seeds.hpp"
#include "server/registry/registry.hpp"

namespace fairdelve::server {

/// All the chance that hosting needs. Any thread may call each.
struct Chance {
  std::function<std::string()> new_server_seed = fairness::new_server_seed;
  std::function<std::string()> new_id = server::new_id;
};

/// Makes offers, starts games, and takes up those from the store. It enters each game in the registry, and
/// takes it out again. Any thread may call it.
class Launcher {
 public:
  /// Told when some seats have kept a game from starting, before its players hear of it.
  using OnSpoilt = std::function<void(const Closure&)>;

  /// Games from the store are spread over `homes`.
  Launcher(Registry& registry, const GameServices& services, RateLimits& limits,
           std::vector<net::Executor*> homes, Chance chance)
      : registry_(registry),
        services_(services),
        limits_(limits),
        homes_(std::move(homes)),
        chance_(std::move(chance)) {}

  std::string new_player_id() const { return chance_.new_id(); }
  SignedOffer offer(game::SharedRules rules, base::Millis now) const;
  std::variant<std::shared_ptr<GameRunner>, Refusal> start(const SignedOffer& offer,
                                                           const std::vector<Entrant>& entrants,
                                                           OnSpoilt on_spoilt = {});

  /// From one thread at a time. Replays games that were live when this server, or another node, stopped, and
  /// drops those that are damaged. Returns the ids of those that are sound, but need another key ring or
  /// another release. They stay in the store as they are.
  std::vector<std::string> resume(const std::vector<StoredGame>& games, Countdown countdown);

 private:
  void resume(const StoredGame& stored, Progress progress, Countdown countdown);
  void remove(const GameRunner& game, std::span<const std::string> addresses);

  Registry& registry_;
  const GameServices& services_;
  RateLimits& limits_;
  std::vector<net::Executor*> homes_;
  std::size_t games_resumed_ = 0;
  Chance chance_;
};

}  // namespace fairdelve::server
