// Usage: fairdelve-simulate FIRST_SEED [COUNT]

#include <mutex>

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tests/simulation/simulation.hpp"

int main(int argc, char** argv) {
  using namespace fairdelve;  // NOLINT(google-build-using-namespace)
  const auto first = argc > 1 ? base::parse_integer(argv[1], 0, INT32_MAX) : std::nullopt;
  const auto count = argc > 2 ? base::parse_integer(argv[2], 1, INT32_MAX) : 1;
  if (!first || !count || argc > 3) {
    fmt::print(stderr, "Usage: fairdelve-simulate FIRST_SEED [COUNT]\n");
    return 2;
  }
  std::mutex mutex;
  simulation::Counts sums;
  std::int64_t failures = 0;
  base::parallel_for(*count, [&](std::size_t i) {
    const std::int64_t seed = *first + static_cast<std::int64_t>(i);
    const simulation::Run run = simulation::simulate(seed);
    const std::scoped_lock lock(mutex);
    for (const auto& [name, times] : run.counts) sums[name] += times;
    if (run.violation.empty()) return;
    ++failures;
    // After its first line comes the evidence.
    fmt::print("seed {}: {}\n", seed,
               *count == 1 ? run.violation : run.violation.substr(0, run.violation.find('\n')));
  });
  for (const auto& [name, times] : sums) fmt::print("{:<32}{:>10}\n", name, times);
  fmt::print("{} of {} runs broke a promise.\n", failures, *count);
  return failures == 0 ? 0 : 1;
}
