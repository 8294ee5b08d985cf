#pragma once

#include <chrono>

#include "base/time.hpp"

namespace fairdelve::base {

/// For commands that run once. The server's games go by their executor's clock, which tests can replace.
inline Millis system_time() {
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::floor<std::chrono::milliseconds>(since_1970).count();
}

}  // namespace fairdelve::base
