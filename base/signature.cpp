#include "base/signature.hpp"

#include <openssl/evp.h>

#include "base/error.hpp"

namespace fairdelve::base {
namespace {

constexpr std::size_t kSignatureBytes = 64;

using DigestContext = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

}  // namespace

SigningKey::SigningKey(const Bytes32& private_key)
    : key_(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, private_key.data(), private_key.size()),
           EVP_PKEY_free) {
  Bytes32 public_key{};
  std::size_t size = public_key.size();
  expect(key_ && EVP_PKEY_get_raw_public_key(key_.get(), public_key.data(), &size) == 1,
         "OpenSSL has no Ed25519");
  public_key_hex_ = to_hex(public_key);
}

std::string SigningKey::sign_hex(std::string_view message) const {
  const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::array<std::uint8_t, kSignatureBytes> signature{};
  std::size_t size = signature.size();
  expect(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) == 1 &&
             EVP_DigestSign(context.get(), signature.data(), &size, bytes_of(message).data(),
                            message.size()) == 1,
         "Ed25519 could not sign");
  return to_hex(signature);
}

bool signature_holds(std::string_view public_key_hex, std::string_view message,
                     std::string_view signature_hex) {
  const auto public_key = from_hex<32>(public_key_hex);
  const auto signature = from_hex<kSignatureBytes>(signature_hex);
  if (!public_key || !signature) return false;
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, public_key->data(), public_key->size()),
      EVP_PKEY_free);
  const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return key && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
         EVP_DigestVerify(context.get(), signature->data(), signature->size(), bytes_of(message).data(),
                          message.size()) == 1;
}

}  // namespace fairdelve::base
