#pragma once

#include <vector>

#include "tools/lab/balance/balance.hpp"
#include "tools/lab/calibrate/levers.hpp"

namespace fairdelve::lab {

inline constexpr int kConfirmingRuns = 20'000;
inline constexpr int kLeastCalibratingRuns = 100;

struct Goal {
  bool is_return = false;  ///< Otherwise the house's win rate.
  double value = 0;

  Estimate figure_in(const Figures& figures) const {
    return is_return ? figures.return_to_player : figures.house_win_rate;
  }
};

struct Calibration {
  /// The nearest of a few confirmations, each on seeds of its own.
  Balance balance;
  bool is_reached = false;
  double tolerance = 0;
};

/// Searches from `start` for rules that meet the goal, or else come nearest. `sampling` says how they are
/// confirmed.
Calibration calibrate(const game::SharedRules& start, const Goal& goal, const Sampling& sampling,
                      std::vector<Lever> levers, bool varies_depth);

}  // namespace fairdelve::lab
