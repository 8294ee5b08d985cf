#include "base/hash.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "base/error.hpp"
#include "base/sodium.hpp"

namespace fairdelve::base {
namespace {

// Fetched once: OpenSSL's implicit fetch costs more than hashing a seed does.
const EVP_MD* sha256_algorithm() {
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  return algorithm;
}

}  // namespace

// Each view is hashed, and OpenSSL's newer interface would allocate for each.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
Bytes32 sha256_of(std::initializer_list<std::string_view> pieces) {
  SHA256_CTX context;
  SHA256_Init(&context);
  for (const std::string_view piece : pieces) SHA256_Update(&context, piece.data(), piece.size());
  Bytes32 digest{};
  SHA256_Final(digest.data(), &context);
  return digest;
}
#pragma GCC diagnostic pop

struct GrowingSha256::State {
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

GrowingSha256::GrowingSha256() : state_(std::make_unique<State>()) {
  expect(state_->context && EVP_DigestInit_ex(state_->context.get(), sha256_algorithm(), nullptr) == 1,
         "OpenSSL has no SHA-256");
}

GrowingSha256::~GrowingSha256() = default;

void GrowingSha256::add(std::string_view text) {
  expect(EVP_DigestUpdate(state_->context.get(), text.data(), text.size()) == 1, "SHA-256 refused its input");
  size_ += text.size();
}

std::string GrowingSha256::hex() const {
  const State copy;
  Bytes32 digest{};
  expect(copy.context && EVP_MD_CTX_copy_ex(copy.context.get(), state_->context.get()) == 1 &&
             EVP_DigestFinal_ex(copy.context.get(), digest.data(), nullptr) == 1,
         "SHA-256 gave no hash");
  return to_hex(digest);
}

std::string md5_hex(std::string_view text) {
  std::array<std::uint8_t, 16> digest{};
  expect(EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_md5(), nullptr) == 1,
         "OpenSSL has no MD5");
  return to_hex(digest);
}

Bytes32 hmac_sha256(std::span<const std::uint8_t> key, std::string_view message) {
  prepare_sodium();
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(message).data(), message.size());
  Bytes32 tag{};
  crypto_auth_hmacsha256_final(&state, tag.data());
  return tag;
}

bool secrets_equal(std::string_view left, std::string_view right) {
  return left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

}  // namespace fairdelve::base
