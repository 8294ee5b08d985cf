#pragma once

#include "server/chain/chain.hpp"
#include "server/game/outages.hpp"

namespace fairdelve::server {

/// What a server writes down for whoever takes up its games. `chain` is null unless a daemon is followed.
inline ServedUntil sign_of_life(const Outages& outages, const Chain* chain, base::Millis now) {
  ServedUntil served = outages.served_until(now);
  // After a crash, a block that had landed in the daemon's silence would void a game, like one in an outage.
  if (chain != nullptr && chain->heard_at() != 0 && chain->blind_from() < now) {
    served.gaps.push_back({chain->blind_from(), now});
  }
  return served;
}

}  // namespace fairdelve::server
