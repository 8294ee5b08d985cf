#pragma once

#include <stdexcept>
#include <string_view>

#include <fmt/core.h>

#include "tools/bot/tally.hpp"

namespace fairdelve::bench {

/// Prints figures as they come, and remembers whether all met their targets.
class Table {
 public:
  static void show(std::string_view figure, double value, std::string_view unit) {
    fmt::print("{:<44}{:>9.2f} {}\n", figure, value, unit);
  }

  void judge(std::string_view figure, double value, std::string_view unit, double most) {
    const bool is_met = value <= most;
    fmt::print("{:<44}{:>9.2f} {:<6} at most {:<4.3g} {}\n", figure, value, unit, most,
               is_met ? "met" : "MISSED");
    all_met_ = all_met_ && is_met;
  }

  bool all_met() const { return all_met_; }

 private:
  bool all_met_ = true;
};

/// Figures from a run in which players dropped out or were turned away would flatter the server.
inline void expect_carried(const bot::Tally& tally) {
  for (const bot::Counts& faults : {tally.failures, tally.refusals}) {
    if (!faults.empty()) throw std::runtime_error("the load was not carried: " + faults.begin()->first);
  }
}

}  // namespace fairdelve::bench
