#pragma once

#include <optional>
#include <string_view>

#include "base/json.hpp"
#include "fairness/expected_key.hpp"
#include "fairness/report.hpp"

namespace fairdelve::fairness {

/// What a player can check before the first move: `{offer, roster?, gameProof?, record?}`, as far as the game
/// has come. Only the report's checks say anything. Throws InputError for statements that it can't read.
Report verify_opening(const base::JsonField& opening, const std::optional<ExpectedKey>& expected_key,
                      std::string_view player_id);

}  // namespace fairdelve::fairness
