#pragma once

#include "fairness/verify/audit/dossier.hpp"

namespace fairdelve::fairness::audit {

/// What became of a game that has no ending under the checkpoint.
struct Inquiry {
  std::optional<Finding> finding;
  base::Millis age_ms = 0;  ///< When the checkpoint was fetched.
};

Inquiry inquire_after(const LoggedGame& game, const Identity& server, Remote& remote);

}  // namespace fairdelve::fairness::audit
