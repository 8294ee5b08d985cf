#pragma once

#include <chrono>
#include <cstdint>

#include "config/settings.hpp"

namespace fairdelve::lab {

inline constexpr std::uint16_t kBenchPort = 3100;
inline constexpr int kBenchSeconds = 10;

/// Serves the bench on 127.0.0.1 until a signal ends the process. Throws InputError if the port can't be had.
[[noreturn]] void serve_bench(const config::Settings& settings, std::uint16_t port,
                              std::chrono::seconds time_limit);

}  // namespace fairdelve::lab
