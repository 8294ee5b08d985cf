#pragma once

#include <optional>
#include <string_view>

#include "base/time.hpp"
#include "game/rules.hpp"

namespace fairdelve::fairness {

/// How long after its start a game's simulated block lands, or nothing if its rules simulate none. It comes
/// from the master seed, so the operator can't choose it and the player can't see it.
std::optional<base::Millis> simulated_block_delay(const game::Rules& rules, std::string_view master_seed);

}  // namespace fairdelve::fairness
