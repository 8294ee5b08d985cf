#pragma once

#include <string_view>

#include "fairness/committed_run.hpp"

namespace fairdelve::fairness {

/// Deals every depth and writes its fingerprint into the promise. Only the first level is kept: the others
/// are dealt again, and checked, when they are reached.
DealtLevel commit_to_levels(GameProof& promise, const game::Rules& rules, std::string_view master_seed);

}  // namespace fairdelve::fairness
