#include "fairness/deadline.hpp"

#include "game/dice.hpp"

namespace fairdelve::fairness {
namespace {

constexpr int kTickMs = 100;
/// Bounds the loop. One game in 10^27 would wait longer.
constexpr base::Millis kMostMeans = 64;

}  // namespace

std::optional<base::Millis> simulated_block_delay(const game::Rules& rules, std::string_view master_seed) {
  if (rules.block_source != game::BlockSource::simulated) return std::nullopt;
  game::Dice dice(master_seed, "block");
  base::Millis wait = kTickMs;
  while (wait < kMostMeans * rules.block_time_ms && dice.below(rules.block_time_ms) >= kTickMs) {
    wait += kTickMs;
  }
  return rules.grace_ms + wait;
}

}  // namespace fairdelve::fairness
