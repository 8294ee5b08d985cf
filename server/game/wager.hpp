#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/time.hpp"
#include "fairness/bet.hpp"
#include "game/rules/rules.hpp"

namespace fairdelve::server {

/// A bet, with what its ticket says of the game that it is for.
struct Wager {
  fairness::Bet bet;
  std::string mode;       ///< Empty for a solo game.
  std::string generator;  ///< Empty for any.
  base::Millis issued_at = 0;
  base::Millis expires_at = 0;
};
/// Null for free play.
using SharedWager = std::shared_ptr<const Wager>;

/// Why no game under these rules can be played for it, if that is so.
std::optional<std::string> mismatch_of(const Wager& wager, const game::Rules& rules,
                                       bool allows_beatable_odds);

}  // namespace fairdelve::server
