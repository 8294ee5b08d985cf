#pragma once

#include <functional>
#include <string>

#include "fairness/log/counts.hpp"

namespace fairdelve::fairness {

/// A rule set's JSON by its id, or an empty text.
using RulesFinder = std::function<std::string(const std::string& id)>;

/// What the counts come to, as the transparency page and an audit show it. docs/log.md has the fields.
base::Json figures_of(const Counts& counts, const RulesFinder& rules_of);

}  // namespace fairdelve::fairness
