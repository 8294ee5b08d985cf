#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.hpp"

namespace fairdelve::server {

/// One action every `interval_ms` in the long run, and up to `burst` at once.
struct Rate {
  base::Millis interval_ms = 0;
  int burst = 0;
};

class Allowance {
 public:
  /// Takes one action and returns 0, or takes nothing and returns how long to wait.
  base::Millis take(Rate rate, base::Millis now);

 private:
  base::Millis full_again_at_ = 0;
};

/// An allowance for each address, for any thread. The table has a fixed size, so a few addresses share one.
class AddressAllowances {
 public:
  explicit AddressAllowances(Rate rate);

  base::Millis take(std::string_view address, base::Millis now);

 private:
  Rate rate_;
  std::string salt_;  ///< Keeps anyone from choosing whom to share with.
  std::mutex mutex_;
  std::vector<Allowance> slots_;
};

/// The limits that RATE_LIMITS switches. Each call returns how long to wait, or 0 to go ahead.
class RateLimits {
 public:
  static constexpr Rate kMessagesPerConnection{.interval_ms = 10, .burst = 200};
  static constexpr Rate kGameRequestsPerAddress{.interval_ms = 50, .burst = 200};
  static constexpr Rate kLookupsPerAddress{.interval_ms = 50, .burst = 200};

  explicit RateLimits(bool enabled) : enabled_(enabled) {}

  base::Millis take_message(Allowance& of_connection, base::Millis now) const;
  /// An offer or a start.
  base::Millis take_game_request(std::string_view address, base::Millis now);
  /// Anything that reads the store: a proof, or a `hello` with a token.
  base::Millis take_lookup(std::string_view address, base::Millis now);

 private:
  bool enabled_;
  AddressAllowances game_requests_{kGameRequestsPerAddress};
  AddressAllowances lookups_{kLookupsPerAddress};
};

}  // namespace fairdelve::server
