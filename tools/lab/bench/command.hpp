#pragma once

#include <cstdint>

#include "config/settings.hpp"

namespace fairdelve::lab {

inline constexpr std::uint16_t kBenchPort = 3100;

/// Serves the bench on 127.0.0.1 until a signal ends the process. Throws InputError if the port can't be had.
[[noreturn]] void serve_bench(const config::Settings& settings, std::uint16_t port);

}  // namespace fairdelve::lab
