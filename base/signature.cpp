#include "base/signature.hpp"

#include "base/sodium.hpp"

namespace fairdelve::base {

SigningKey::SigningKey(const Bytes32& private_key) {
  prepare_sodium();
  auto pair = std::make_shared<Pair>();
  Bytes32 public_key{};
  crypto_sign_ed25519_seed_keypair(public_key.data(), pair->expanded.data(), private_key.data());
  pair->public_key_hex = to_hex(public_key);
  pair_ = std::move(pair);
}

std::string SigningKey::sign_hex(std::string_view message) const {
  std::array<std::uint8_t, crypto_sign_ed25519_BYTES> signature{};
  crypto_sign_ed25519_detached(signature.data(), nullptr, bytes_of(message).data(), message.size(),
                               pair_->expanded.data());
  return to_hex(signature);
}

bool signature_holds(std::string_view public_key_hex, std::string_view message,
                     std::string_view signature_hex) {
  prepare_sodium();
  const auto public_key = from_hex<crypto_sign_ed25519_PUBLICKEYBYTES>(public_key_hex);
  const auto signature = from_hex<crypto_sign_ed25519_BYTES>(signature_hex);
  return public_key && signature &&
         crypto_sign_ed25519_verify_detached(signature->data(), bytes_of(message).data(), message.size(),
                                             public_key->data()) == 0;
}

}  // namespace fairdelve::base
