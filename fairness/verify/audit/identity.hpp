#pragma once

#include "fairness/log/restart.hpp"
#include "fairness/verify/audit/remote.hpp"

namespace fairdelve::fairness::audit {

/// Who a server says it is, and where its logs stand.
struct Identity {
  /// Throws InputError unless one of its keys vouches for each log, and that has signed its checkpoint.
  explicit Identity(Remote& remote);

  /// Throws InputError unless the key that the user gave vouches for the log that grows.
  void insist_on_key(std::string_view server_key) const;
  /// The one that grows.
  const ServedLog& current() const { return logs.back(); }
  /// Null if it serves no log of that origin.
  const ServedLog* find(std::string_view origin) const;
  const ServedLog& log_at(std::int64_t position) const;
  /// The first entry of each log but the first. Throws BrokenLog unless each names the log before it, as that
  /// is served.
  std::vector<Restart> restarts(Remote& remote) const;

  std::vector<ServedLog> logs;  ///< Oldest first.
  base::Millis fetched_at = 0;  ///< By our own clock.
};

/// The keys of the logs that the server names, oldest first.
std::vector<LogKey> log_keys_of(const Remote& remote);

/// For a clock that is wrong, ours or the server's.
inline constexpr base::Millis kClockSlackMs = 15 * 60'000;

}  // namespace fairdelve::fairness::audit
