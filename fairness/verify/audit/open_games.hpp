#pragma once

#include "fairness/verify/audit/finding.hpp"
#include "fairness/verify/audit/memory.hpp"
#include "fairness/verify/audit/remote.hpp"

namespace fairdelve::fairness::audit {

/// What became of a game that has no ending under the checkpoint.
struct Inquiry {
  std::optional<Finding> finding;
  base::Millis age_ms = 0;  ///< When the checkpoint was fetched.
};

/// `fetched_at` is when the checkpoint was, by our own clock.
Inquiry inquire_after(const LoggedGame& game, const std::string& checkpoint, base::Millis fetched_at,
                      const LogKey& log, Remote& remote);

}  // namespace fairdelve::fairness::audit
