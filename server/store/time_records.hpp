#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/boot.hpp"

/// The two records from which whoever takes up a game learns what time it is owed: one of the server that ran
/// it, and one of its own. Either is read as nothing if its text is missing or damaged.
namespace fairdelve::server {

/// An outage, as it is stored. Even one that has been given back is part of a game's safe time.
struct Gap {
  friend bool operator==(const Gap&, const Gap&) = default;

  base::Millis from = 0;
  base::Millis until = 0;
  /// In a timesheet, for another node's stall: when the game was relayed. It kept no block away before.
  base::Millis counts_from = 0;
};

/// A server's latest sign of life, by its clock.
struct ServedUntil {
  static constexpr base::Millis kWrittenEveryMs = 500;

  static std::optional<ServedUntil> read(std::string_view text);
  std::string text() const;

  /// How far the clock has been set since, forward or back. Nothing if that can't be known.
  std::optional<base::Millis> step_until(const base::Boot& now) const;

  friend bool operator==(const ServedUntil&, const ServedUntil&) = default;

  base::Millis time = 0;
  std::vector<Gap> gaps;
  std::vector<Gap> gaps_of_other_nodes;
  base::Boot boot;
};

/// What a server's sign of life doesn't tell of one of its games, by the game's time. A game has none until
/// it is taken up or relayed.
struct Timesheet {
  static std::optional<Timesheet> read(std::string_view text);
  std::string text() const;

  friend bool operator==(const Timesheet&, const Timesheet&) = default;

  base::Millis lead_ms = 0;                ///< How far the game's time is ahead of that server's clock.
  base::Millis taken_up_at = 0;            ///< By that server. 0 if it began the game.
  std::optional<base::Millis> relayed_at;  ///< From when a seat has reached it through another node.
  std::vector<Gap> gaps;                   ///< Up to the taking up, and the wait for the daemon after it.
};

}  // namespace fairdelve::server
