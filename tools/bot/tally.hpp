#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/bot/latencies.hpp"

namespace fairdelve::bot {

using Counts = std::map<std::string, std::int64_t>;

/// What happened to some players over some time.
struct Tally {
  Latencies moves;  ///< From sending a move to getting its view.
  Latencies ticks;  ///< From when a tick was due to getting its view.
  Counts outcomes;
  Counts refusals;  ///< By error code.
  Counts failures;  ///< Why players had to stop.
  std::int64_t reconnections = 0;
  std::int64_t longest_stall_ms = 0;  ///< From a turn of a game to the next, but for the first.

  void add(const Tally& other);
};

std::int64_t total_of(const Counts& counts);

std::string summary_text(const Tally& tally, int players, double seconds);
std::string summary_json(const Tally& tally, int players, double seconds);

}  // namespace fairdelve::bot
