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
/// The lab then sees a machine with one core.
testing::Finished run_lab_on_one_core(const Arguments& arguments);
/// What a command prints with `--json`, whatever its exit status.
base::JsonDocument lab_json(Arguments arguments, const testing::Environment& environment = {});
/// Checks that a page needs no other file or host.
void expect_self_contained(const std::string& page);
/// What `level --json` prints.
std::vector<base::JsonDocument> lab_levels(Arguments arguments, const testing::Environment& environment = {});

}  // namespace fairdelve::lab
