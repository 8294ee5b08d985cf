#include "base/base64.hpp"

#include <algorithm>
#include <vector>

#include <openssl/evp.h>

#include "base/hex.hpp"

namespace fairdelve::base {
namespace {

/// `digits` is the length without the padding.
std::optional<std::string> decoded(std::string_view padded, std::size_t digits) {
  std::vector<unsigned char> bytes(padded.size());
  if (EVP_DecodeBlock(bytes.data(), bytes_of(padded).data(), static_cast<int>(padded.size())) < 0) {
    return std::nullopt;
  }
  return std::string(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(digits * 3 / 4));
}

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::vector<unsigned char> text((4 * ((bytes.size() + 2) / 3)) + 1);
  const int size = EVP_EncodeBlock(text.data(), bytes_of(bytes).data(), static_cast<int>(bytes.size()));
  return {text.begin(), text.begin() + size};
}

std::optional<std::string> from_base64(std::string_view text) {
  std::optional<std::string> bytes = decoded(text, text.find_last_not_of('=') + 1);
  return bytes && to_base64(*bytes) == text ? bytes : std::nullopt;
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
  return decoded(padded, text.size());
}

}  // namespace fairdelve::base
