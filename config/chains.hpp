#pragma once

#include <array>
#include <string_view>

namespace fairdelve::config {

/// A slower chain leaves time for a longer run.
struct Chain {
  std::string_view name;
  int levels = 0;
  int block_time_ms = 0;
};

inline constexpr std::array<Chain, 5> kChains{{
    {"GRIN", 1, 60'000},
    {"XMR", 1, 120'000},
    {"LTC", 2, 150'000},
    {"WOW", 2, 300'000},
    {"BTC", 3, 600'000},
}};

inline constexpr Chain kUnknownChain{"", 1, 120'000};

}  // namespace fairdelve::config
