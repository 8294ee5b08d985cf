#pragma once

#include <compare>
#include <cstdint>
#include <map>

#include "game/audit/figure.hpp"

namespace fairdelve::game::audit {

/// One level of an audit.
struct Sample {
  int seed_number = 0;
  int depth = 0;

  friend auto operator<=>(const Sample&, const Sample&) = default;
};

/// A level, and what was measured on it.
struct Example {
  Sample sample;
  Value value = 0;
};

enum class Verdict : std::uint8_t { met, missed, informs, unmeasured };

/// Whether the values only tell levels apart, and measure nothing.
constexpr bool counts_kinds(const Figure& figure) {
  return figure.summary == Summary::variety || figure.summary == Summary::repeats;
}

/// One figure over many levels. It grows only with the different values, and doesn't depend on their order.
class Tally {
 public:
  /// The levels that have one value.
  struct Group {
    std::int64_t count = 0;
    Sample first;
    Sample last;
  };

  explicit Tally(const Figure& figure) : figure_(figure) {}

  void add(Value value, Sample sample);

  const Figure& figure() const { return figure_; }
  const std::map<Value, Group>& groups() const { return groups_; }
  std::int64_t count() const { return count_; }
  Verdict verdict() const;

  // These need at least one level.

  /// The figure's summary. Rounding never turns a miss into a hit.
  Value measured() const;
  /// The lowest value that this percentage of the levels don't exceed.
  Example percentile(int percentage) const;
  /// The level that does most toward a miss. Without a target, the one furthest from the median.
  Example worst() const;

 private:
  Value sum() const;
  Value quotient(Value dividend, Value divisor) const;
  bool is_worst_when_low() const;

  Figure figure_;
  std::map<Value, Group> groups_;
  std::int64_t count_ = 0;
};

}  // namespace fairdelve::game::audit
