#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace fairdelve::bot {

/// Counts answer times in a bounded table. It rounds them up, by less than 1%.
class Latencies {
 public:
  void add(std::chrono::nanoseconds latency);
  void add(const Latencies& other);

  std::int64_t count() const { return count_; }
  /// The time within which this share of the answers came, from 0 to 1. Zero if there were none.
  double percentile_ms(double share) const;

 private:
  std::vector<std::int64_t> counts_;
  std::int64_t count_ = 0;
};

}  // namespace fairdelve::bot
