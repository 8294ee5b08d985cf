#include "base/base64.hpp"

#include <algorithm>
#include <vector>

#include <openssl/evp.h>

#include "base/hex.hpp"

namespace fairdelve::base {

std::string to_base64(std::string_view bytes) {
  std::vector<unsigned char> text((4 * ((bytes.size() + 2) / 3)) + 1);
  const int size = EVP_EncodeBlock(text.data(), bytes_of(bytes).data(), static_cast<int>(bytes.size()));
  return {text.begin(), text.begin() + size};
}

std::optional<std::string> from_base64url(std::string_view text) {
  constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  if (text.size() % 4 == 1 || text.find_first_not_of(kAlphabet) != std::string_view::npos) {
    return std::nullopt;
  }
  std::string padded(text);
  std::ranges::replace(padded, '-', '+');
  std::ranges::replace(padded, '_', '/');
  padded.resize(4 * ((text.size() + 3) / 4), '=');
  std::vector<unsigned char> bytes(padded.size());
  if (EVP_DecodeBlock(bytes.data(), bytes_of(padded).data(), static_cast<int>(padded.size())) < 0) {
    return std::nullopt;
  }
  return std::string(bytes.begin(), bytes.begin() + (std::ssize(text) * 3 / 4));
}

}  // namespace fairdelve::base
