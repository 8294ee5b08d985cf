#pragma once

#include <string_view>

#include "server/metrics/instruments.hpp"

namespace fairdelve::server {

/// Why the server said no, beside the listener's own `net::refusals`.
namespace refused_for {
inline constexpr std::string_view kMessageRate = "message_rate";
inline constexpr std::string_view kStartRate = "start_rate";
inline constexpr std::string_view kLookupRate = "lookup_rate";
inline constexpr std::string_view kPageRate = "page_rate";
inline constexpr std::string_view kTicket = "ticket";
inline constexpr std::string_view kStopping = "stopping";
inline constexpr std::string_view kStore = "store";
inline constexpr std::string_view kTipUnknown = "tip_unknown";
inline constexpr std::string_view kFull = "full";
inline constexpr std::string_view kAddressGames = "address_games";
inline constexpr std::string_view kAddressWork = "address_work";
inline constexpr std::string_view kAddressStorage = "address_storage";
inline constexpr std::string_view kQueueBan = "queue_ban";
inline constexpr std::string_view kSeatTaken = "seat_taken";
inline constexpr std::string_view kOverload = "overload";
inline constexpr std::string_view kPaused = "paused";
inline constexpr std::string_view kBanned = "banned";
inline constexpr std::string_view kAdminToken = "admin_token";
inline constexpr std::string_view kSpectators = "spectators";
}  // namespace refused_for

/// What the server counts as it goes. Any thread may add to it.
struct Metrics {
  Metrics();

  void write(MetricsPage& page) const;

  Counters endings;
  Counters voids;
  Counters refusals;
  Histogram moves;
  Histogram ticks;
  Histogram commits;
};

}  // namespace fairdelve::server
