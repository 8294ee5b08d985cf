#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fairdelve::base {

using Bytes32 = std::array<std::uint8_t, 32>;

std::string to_hex(std::span<const std::uint8_t> bytes);

/// Fills `bytes` from lower-case hex of exactly twice its length; false for any other text.
bool decode_hex(std::string_view hex, std::span<std::uint8_t> bytes);

template <std::size_t Size>
std::optional<std::array<std::uint8_t, Size>> from_hex(std::string_view hex) {
  std::array<std::uint8_t, Size> bytes{};
  if (!decode_hex(hex, bytes)) return std::nullopt;
  return bytes;
}

/// The bytes of `text`, without a copy.
inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// And the other way.
inline std::string_view text_of(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace fairdelve::base
