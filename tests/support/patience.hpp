#pragma once

#include <chrono>
#include <thread>

namespace fairdelve::testing {

/// How long a test waits for what should happen at once. Only a failing test waits that long.
inline constexpr std::chrono::milliseconds kPatience = FAIRDELVE_SLOWDOWN * std::chrono::minutes(1);

/// Asks until `condition` holds. False if it still doesn't after kPatience.
template <class Condition>
[[nodiscard]] bool eventually(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace fairdelve::testing
