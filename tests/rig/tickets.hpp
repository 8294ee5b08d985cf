#pragma once

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/time.hpp"

/// What an operator's site would sign.
namespace fairdelve::server {

inline constexpr const char* kSiteSecret = "a secret of thirty-two bytes or more";

inline std::string base64url(std::string_view bytes) {
  std::string text = base::to_base64(bytes);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

inline std::string ticket_of(const std::string& claims, std::string_view secret = kSiteSecret,
                             std::string_view header = R"({"alg":"HS256","typ":"JWT"})") {
  const std::string signed_part = base64url(header) + '.' + base64url(claims);
  const base::Bytes32 tag = base::hmac_sha256(base::bytes_of(secret), signed_part);
  return signed_part + '.' + base64url(std::string(tag.begin(), tag.end()));
}

struct BetTerms {
  std::string id;
  std::string amount = "2500";
  std::string mode;
  base::Millis life_ms = 60'000;
};

inline std::string bet_ticket(std::string_view player_id, base::Millis now, const BetTerms& bet) {
  return ticket_of(fmt::format(
      R"({{"sub":"{}","iat":{}e-3,"exp":{}e-3,"bet":{{"id":"{}","amount":"{}","currency":"WOW"{}}}}})",
      player_id, now, now + bet.life_ms, bet.id, bet.amount,
      bet.mode.empty() ? "" : fmt::format(R"(,"mode":"{}")", bet.mode)));
}

}  // namespace fairdelve::server
