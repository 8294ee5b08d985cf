#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "net/allowance.hpp"
#include "server/metrics/metrics.hpp"

namespace fairdelve::server {

/// An allowance for each address, for any thread. The table has a fixed size, so a few addresses share one.
class AddressAllowances {
 public:
  explicit AddressAllowances(net::Rate rate);

  base::Millis take(std::string_view address, base::Millis now, int actions = 1);

 private:
  net::Rate rate_;
  std::string salt_;  ///< Keeps anyone from choosing whom to share with.
  std::mutex mutex_;
  std::vector<net::Allowance> slots_;  ///< Empty until it is first used.
};

/// The limits that RATE_LIMITS switches. Each call returns how long to wait, or 0 to go ahead.
class RateLimits {
 public:
  static constexpr net::Rate kMessagesPerConnection{.interval_ms = 10, .burst = 200};
  static constexpr net::Rate kGameRequestsPerAddress{.interval_ms = 50, .burst = 200};
  static constexpr net::Rate kLookupsPerAddress{.interval_ms = 50, .burst = 200};
  static constexpr net::Rate kPagesPerAddress{.interval_ms = 2, .burst = 5000};
  static constexpr net::Rate kConnectionsPerAddress{.interval_ms = 10, .burst = 1000};
  /// Even a refusal costs something, so a flood is read no faster than this.
  static constexpr net::Rate kFramesPerConnection{.interval_ms = 2, .burst = 2000};

  RateLimits(bool enabled, Metrics& metrics) : enabled_(enabled), metrics_(metrics) {}

  bool are_on() const { return enabled_; }

  base::Millis take_message(net::Allowance& of_connection, base::Millis now) const;
  /// An offer or a start.
  base::Millis take_game_request(std::string_view address, base::Millis now);
  /// Anything that reads the store: a proof, or a `hello` with a token.
  base::Millis take_lookup(std::string_view address, base::Millis now, int weight = 1);
  /// Any other HTTP request.
  base::Millis take_page(std::string_view address, base::Millis now);
  base::Millis take_connection(std::string_view address, base::Millis now);

 private:
  base::Millis counted(std::string_view reason, base::Millis wait_ms) const;

  bool enabled_;
  Metrics& metrics_;
  AddressAllowances game_requests_{kGameRequestsPerAddress};
  AddressAllowances lookups_{kLookupsPerAddress};
  AddressAllowances pages_{kPagesPerAddress};
  AddressAllowances connections_{kConnectionsPerAddress};
};

}  // namespace fairdelve::server
