#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

/// The real game hosting, under a clock, a store, a daemon and a network that all follow from one seed.
namespace fairdelve::simulation {

/// A seed that is a multiple of it runs three nodes.
inline constexpr int kSeedsPerCluster = 5;

/// A bug that is put in on purpose, to show that the referee sees its kind.
enum class Plant : std::uint8_t {
  none,
  lost_turn,
  lost_ending,
  second_ending,
  forged_result,
  leaked_seed,
  unspent_bet,
  forgotten_outage,
  fence_ignores_takeover,
  fence_ignores_lost_answer,
};

using Counts = std::map<std::string, std::int64_t>;

struct Run {
  std::string violation;   ///< The first promise that was broken. Empty if none was.
  Counts counts;           ///< Of faults, endings and turns.
  std::size_t digest = 0;  ///< Of all that the server sent.
};

/// Every fifth seed has three nodes.
Run simulate(std::int64_t seed, Plant plant = Plant::none);

}  // namespace fairdelve::simulation
