#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/hex.hpp"

namespace fairdelve::base {

/// An Ed25519 private key. Copies share it, and any thread may sign.
class SigningKey {
 public:
  explicit SigningKey(const Bytes32& private_key);

  const std::string& public_key_hex() const { return pair_->public_key_hex; }
  std::string sign_hex(std::string_view message) const;

 private:
  struct Pair {
    std::array<std::uint8_t, 64> expanded{};
    std::string public_key_hex;
  };

  std::shared_ptr<const Pair> pair_;
};

/// False also when the key or the signature isn't lower-case hex of the right length.
bool signature_holds(std::string_view public_key_hex, std::string_view message,
                     std::string_view signature_hex);

}  // namespace fairdelve::base
