#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "base/time.hpp"

namespace fairdelve::base {

/// "1 move", "2 moves"
inline std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// "1.250 s"
inline std::string seconds(base::Millis span_ms) {
  return fmt::format("{:.3f} s", static_cast<double>(span_ms) / 1000);
}

}  // namespace fairdelve::base
