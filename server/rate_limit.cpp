#include "server/rate_limit.hpp"

#include <algorithm>

#include "base/cipher.hpp"
#include "base/hash.hpp"

namespace fairdelve::server {
namespace {

/// Two bytes of a hash pick one.
constexpr std::size_t kAddressSlots = 65'536;

}  // namespace

base::Millis Allowance::take(Rate rate, base::Millis now) {
  const base::Millis full_again_at = std::max(full_again_at_, now) + rate.interval_ms;
  const base::Millis wait_ms = full_again_at - now - (rate.burst * rate.interval_ms);
  if (wait_ms > 0) return wait_ms;
  full_again_at_ = full_again_at;
  return 0;
}

AddressAllowances::AddressAllowances(Rate rate)
    : rate_(rate), salt_(base::random_hex(16)), slots_(kAddressSlots) {}

base::Millis AddressAllowances::take(std::string_view address, base::Millis now) {
  const base::Bytes32 hash = base::sha256(salt_ + std::string(address));
  const std::scoped_lock lock(mutex_);
  return slots_[(hash[0] * std::size_t{256}) + hash[1]].take(rate_, now);
}

base::Millis RateLimits::take_message(Allowance& of_connection, base::Millis now) const {
  return enabled_ ? of_connection.take(kMessagesPerConnection, now) : 0;
}

base::Millis RateLimits::take_game_request(std::string_view address, base::Millis now) {
  return enabled_ ? game_requests_.take(address, now) : 0;
}

base::Millis RateLimits::take_lookup(std::string_view address, base::Millis now) {
  return enabled_ ? lookups_.take(address, now) : 0;
}

}  // namespace fairdelve::server
