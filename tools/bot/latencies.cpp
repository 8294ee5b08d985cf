#include "tools/bot/latencies.hpp"

#include <algorithm>
#include <cmath>

namespace fairdelve::bot {
namespace {

/// Bucket N holds times up to this to the power N, in microseconds.
constexpr double kBucketGrowth = 1.01;

}  // namespace

void Latencies::add(std::chrono::nanoseconds latency) {
  const double micros = std::max(1.0, std::chrono::duration<double, std::micro>(latency).count());
  const auto bucket = static_cast<std::size_t>(std::ceil(std::log(micros) / std::log(kBucketGrowth)));
  counts_.resize(std::max(counts_.size(), bucket + 1));
  ++counts_[bucket];
  ++count_;
}

void Latencies::add(const Latencies& other) {
  counts_.resize(std::max(counts_.size(), other.counts_.size()));
  for (std::size_t bucket = 0; bucket < other.counts_.size(); ++bucket) {
    counts_[bucket] += other.counts_[bucket];
  }
  count_ += other.count_;
}

double Latencies::percentile_ms(double share) const {
  const double wanted = std::max(1.0, share * static_cast<double>(count_));
  std::int64_t seen = 0;
  for (std::size_t bucket = 0; bucket < counts_.size(); ++bucket) {
    seen += counts_[bucket];
    if (static_cast<double>(seen) >= wanted) return std::pow(kBucketGrowth, bucket) / 1000;
  }
  return 0;
}

}  // namespace fairdelve::bot
