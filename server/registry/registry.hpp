#pragma once

#include "server/limits/rate_limit.hpp"
#include "server/registry/capacity.hpp"
#include "server/registry/live_games.hpp"
#include "server/registry/presence.hpp"
#include "server/registry/rules_on_offer.hpp"
#include "server/registry/standing_orders.hpp"

namespace fairdelve::server {

/// What one server knows just now, for its sessions, its lobby and its pages. Any thread may use each part.
struct Registry {
  const KeyRing& keys;
  Store& store;
  Metrics& metrics;
  RulesOnOffer rules;
  Capacity capacity;
  HiddenNames names;
  Presence presence;
  LiveGames games;
  StandingOrders orders;

  /// Why no game can start. A pause isn't part of `capacity`, since a paused server is still ready to serve.
  std::optional<Refusal> refusal() const {
    if (orders.in_force()->is_paused) {
      return Refusal{refused_for::kPaused, "The operator has paused new games."};
    }
    return capacity.refusal();
  }
};

}  // namespace fairdelve::server
