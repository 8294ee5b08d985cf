#include "fairness/deadline.hpp"

#include "game/dice.hpp"

namespace fairdelve::fairness {

base::Millis simulated_block_wait(int block_time_ms, std::string_view master_seed) {
  game::Dice dice(master_seed, "block");
  base::Millis wait = kBlockDrawMs;
  while (wait < kMostBlockTimes * block_time_ms && dice.below(block_time_ms) >= kBlockDrawMs) {
    wait += kBlockDrawMs;
  }
  return wait;
}

std::optional<base::Millis> simulated_block_delay(const game::Rules& rules, std::string_view master_seed) {
  if (rules.block_source != game::BlockSource::simulated) return std::nullopt;
  return rules.grace_ms + simulated_block_wait(rules.block_time_ms, master_seed);
}

}  // namespace fairdelve::fairness
