#pragma once

#include <string>
#include <string_view>

#include "base/hex.hpp"

namespace fairdelve::base {

template <std::size_t Size>
std::array<std::uint8_t, Size> array_from(std::string_view hex) {
  return from_hex<Size>(hex).value();
}

template <std::size_t Size>
std::string text_from(std::string_view hex) {
  const auto bytes = array_from<Size>(hex);
  return {bytes.begin(), bytes.end()};
}

/// `hex` with another digit at `index`.
inline std::string with_other_digit(std::string hex, std::size_t index) {
  hex.at(index) = hex.at(index) == '0' ? '1' : '0';
  return hex;
}

}  // namespace fairdelve::base
