#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/hex.hpp"

namespace fairdelve::base {

Bytes32 sha256(std::string_view text);
std::string sha256_hex(std::string_view text);

/// Only for protocols that demand it.
std::string md5_hex(std::string_view text);

Bytes32 hmac_sha256(std::span<const std::uint8_t> key, std::string_view message);

/// Compares in a time that doesn't tell where two secrets differ.
bool secrets_equal(std::string_view left, std::string_view right);

}  // namespace fairdelve::base
