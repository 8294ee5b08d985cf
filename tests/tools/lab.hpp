#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "tests/support/process.hpp"

namespace fairdelve::lab {

using Arguments = std::vector<std::string>;

/// With these the default generator deals only its fallback.
testing::Environment cramped_settings();

testing::Finished run_lab(const Arguments& arguments, const testing::Environment& environment = {});
/// What `level --json` prints.
std::vector<base::JsonDocument> lab_levels(Arguments arguments, const testing::Environment& environment = {});

}  // namespace fairdelve::lab
