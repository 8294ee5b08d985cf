#include "base/cipher.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include <openssl/evp.h>
#include <openssl/rand.h>

#include "base/error.hpp"
#include "base/sodium.hpp"

namespace fairdelve::base {
namespace {

constexpr std::size_t kNonceBytes = std::tuple_size_v<Nonce>;
constexpr int kTagBytes = 16;

using CipherContext = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

CipherContext new_cipher(const std::uint8_t* key, const std::uint8_t* nonce, bool encrypting) {
  CipherContext cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  expect(cipher && EVP_CipherInit_ex2(cipher.get(), EVP_chacha20_poly1305(), key, nonce, encrypting ? 1 : 0,
                                      nullptr) == 1,
         "OpenSSL has no ChaCha20");
  return cipher;
}

/// With a null `output`, the input is only authenticated.
void feed(const CipherContext& cipher, std::span<const std::uint8_t> input, std::uint8_t* output) {
  if (input.empty()) return;
  int written = 0;
  expect(EVP_CipherUpdate(cipher.get(), output, &written, input.data(), static_cast<int>(input.size())) == 1,
         "the cipher refused its input");
}

bool finish(const CipherContext& cipher) {
  std::uint8_t nothing = 0;
  int written = 0;
  return EVP_CipherFinal_ex(cipher.get(), &nothing, &written) == 1;
}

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
  std::vector<std::uint8_t> box(kNonceBytes + plain.size() + kTagBytes);
  fill_random(std::span(box).first(kNonceBytes));
  const CipherContext cipher = new_cipher(key.data(), box.data(), true);
  feed(cipher, bytes_of(context), nullptr);
  feed(cipher, bytes_of(plain), &box[kNonceBytes]);
  std::uint8_t* tag = std::span(box).last(kTagBytes).data();
  expect(finish(cipher) && EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_GET_TAG, kTagBytes, tag) == 1,
         "Poly1305 gave no tag");
  return to_hex(box);
}

std::optional<std::string> decrypt(const Bytes32& key, std::string_view context, std::string_view encrypted) {
  std::vector<std::uint8_t> box(encrypted.size() / 2);
  if (box.size() < kNonceBytes + kTagBytes || !decode_hex(encrypted, box)) return std::nullopt;
  const auto text = std::span(box).subspan(kNonceBytes, box.size() - kNonceBytes - kTagBytes);
  const CipherContext cipher = new_cipher(key.data(), box.data(), false);
  feed(cipher, bytes_of(context), nullptr);
  feed(cipher, text, text.data());
  std::uint8_t* tag = std::span(box).last(kTagBytes).data();
  if (EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_SET_TAG, kTagBytes, tag) != 1 || !finish(cipher)) {
    return std::nullopt;
  }
  return std::string(text.begin(), text.end());
}

}  // namespace fairdelve::base
