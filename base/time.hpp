#pragma once

#include <cstdint>

namespace fairdelve::base {

/// A span in milliseconds, or a moment as milliseconds since 1970.
using Millis = std::int64_t;

}  // namespace fairdelve::base
