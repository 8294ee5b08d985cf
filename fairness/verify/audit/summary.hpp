#pragma once

#include <string>

#include "base/json.hpp"

namespace fairdelve::fairness::audit {

/// An audit's report, for a person.
std::string summary_of(const base::JsonField& report);

}  // namespace fairdelve::fairness::audit
