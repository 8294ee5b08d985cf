#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/hex.hpp"

namespace fairdelve::base {

using Nonce = std::array<std::uint8_t, 12>;

/// Writes the ChaCha20 key stream of RFC 8439, starting at its 64-byte block `first_block`.
void chacha20_stream(const Bytes32& key, const Nonce& nonce, std::uint32_t first_block,
                     std::span<std::uint8_t> stream);

/// Bytes from the system's secure generator.
Bytes32 random_key();
std::string random_hex(std::size_t byte_count);

/// ChaCha20-Poly1305 under a fresh nonce, as the hex of nonce, ciphertext and tag. It opens only with the
/// same `context`.
std::string encrypt(const Bytes32& key, std::string_view context, std::string_view plain);
std::optional<std::string> decrypt(const Bytes32& key, std::string_view context, std::string_view encrypted);

}  // namespace fairdelve::base
