#include "base/cipher.hpp"

#include <algorithm>
#include <vector>

#include <openssl/rand.h>

#include "base/error.hpp"
#include "base/sodium.hpp"

namespace fairdelve::base {
namespace {

constexpr std::size_t kNonceBytes = std::tuple_size_v<Nonce>;
constexpr std::size_t kTagBytes = crypto_aead_chacha20poly1305_ietf_ABYTES;

void fill_random(std::span<std::uint8_t> bytes) {
  expect(RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) == 1, "the system has no randomness");
}

}  // namespace

void chacha20_stream(const Bytes32& key, const Nonce& nonce, std::uint32_t first_block,
                     std::span<std::uint8_t> stream) {
  prepare_sodium();
  std::ranges::fill(stream, 0);
  crypto_stream_chacha20_ietf_xor_ic(stream.data(), stream.data(), stream.size(), nonce.data(), first_block,
                                     key.data());
}

Bytes32 random_key() {
  Bytes32 key{};
  fill_random(key);
  return key;
}

std::string random_hex(std::size_t byte_count) {
  std::vector<std::uint8_t> bytes(byte_count);
  fill_random(bytes);
  return to_hex(bytes);
}

std::string encrypt(const Bytes32& key, std::string_view context, std::string_view plain) {
  prepare_sodium();
  std::vector<std::uint8_t> box(kNonceBytes + plain.size() + kTagBytes);
  fill_random(std::span(box).first(kNonceBytes));
  crypto_aead_chacha20poly1305_ietf_encrypt(&box[kNonceBytes], nullptr, bytes_of(plain).data(), plain.size(),
                                            bytes_of(context).data(), context.size(), nullptr, box.data(),
                                            key.data());
  return to_hex(box);
}

std::optional<std::string> decrypt(const Bytes32& key, std::string_view context, std::string_view encrypted) {
  prepare_sodium();
  std::vector<std::uint8_t> box(encrypted.size() / 2);
  if (box.size() < kNonceBytes + kTagBytes || !decode_hex(encrypted, box)) return std::nullopt;
  const auto sealed = std::span(box).subspan(kNonceBytes);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(sealed.data(), nullptr, nullptr, sealed.data(), sealed.size(),
                                                bytes_of(context).data(), context.size(), box.data(),
                                                key.data()) != 0) {
    return std::nullopt;
  }
  return std::string(sealed.begin(), sealed.end() - kTagBytes);
}

}  // namespace fairdelve::base
