#pragma once

#include <optional>

#include "game/keep/plan.hpp"
#include "game/option.hpp"

namespace fairdelve::game::keep {

/// Exactly that many chambers and the storage room, or nothing if these dice left no room for one.
std::optional<Plan> roll_plan(const OptionValues& options, int room_count, Dice& dice);

}  // namespace fairdelve::game::keep
