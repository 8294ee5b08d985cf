#pragma once

#include <string>

#include "fairness/bodies.hpp"
#include "fairness/statement.hpp"
#include "server/key_ring.hpp"

namespace fairdelve::server {

/// An offer, with the seed that it hides.
struct SignedOffer {
  fairness::Offer terms;
  fairness::Statement statement;
  std::string server_seed;
};

SignedOffer make_offer(game::SharedRules rules, std::string server_seed, const KeyRing& keys,
                       base::Millis now);

/// For a game or a player: 32 hex characters that nobody can guess.
std::string new_id();

}  // namespace fairdelve::server
