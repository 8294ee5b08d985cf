#pragma once

#include <optional>
#include <string>

#include "config/settings.hpp"
#include "tools/lab/calibrate/search.hpp"

namespace fairdelve::lab {

struct CalibrateRequest {
  std::optional<int> rate_milli;
  std::optional<int> return_milli;
  Sampling sampling{.seeds = {"calibrate", kConfirmingRuns}};
  bool varies_depth = false;
  std::string out_file = "rules.json";
  bool json = false;
};

/// Returns whether the target was reached, and only then writes the file. `settings` are those of
/// `environment`. Throws InputError if there is no target, or the file can't be made.
bool print_calibration(const CalibrateRequest& request, const config::Settings& settings,
                       const config::Environment& environment);

}  // namespace fairdelve::lab
