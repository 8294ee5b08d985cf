#pragma once

#include "server/host/traveller.hpp"
#include "server/key_ring.hpp"

/// A session on its way between nodes, under a seal that only the cluster's secret can make.
namespace fairdelve::server {

/// Without its unhandled messages.
std::string write_papers(const Departure& departure, const KeyRing& keys, base::Millis now);
/// Nothing if they are forged or stale.
std::optional<Departure> read_papers(std::string_view text, const KeyRing& keys, base::Millis now);

}  // namespace fairdelve::server
