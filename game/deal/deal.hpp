#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "game/play/engine.hpp"
#include "game/rules/rules.hpp"

namespace fairdelve::game {

inline constexpr int kMaxAttempts = 64;

/// A floor, and the proof that it can be beaten.
struct Deal {
  Floor floor;
  /// The line that got the level dealt. It passes over the treasure's tile even where the treasure is gone.
  std::string solved_line;
  /// How many attempts were thrown away. kMaxAttempts means that this is the fallback.
  int retries = 0;
};

/// The first attempt from this seed that the solver beats, or else the fallback. Each level is made and
/// solved with its treasure, which only the last depth keeps, so a layout doesn't depend on the length of the
/// run.
Deal deal(const Rules& rules, std::string_view level_seed, int depth);

/// For one who has dealt the level before and will know it again: the first attempt that `is_the_one`, or
/// else the fallback. It does without the solver, which is most of a deal, and so has no line.
Deal deal_again(const Rules& rules, std::string_view level_seed, int depth,
                const std::function<bool(const Level&)>& is_the_one);

/// The line to show a person: where the treasure is gone, one without the detour for it.
std::string winning_line(const Deal& dealt, const Rules& rules);

}  // namespace fairdelve::game
