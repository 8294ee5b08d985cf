#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "server/store/time_records.hpp"

namespace fairdelve::server {

/// A thread or a write that is held up for longer than this makes an outage.
inline constexpr base::Millis kLongestStallMs = 2000;
/// A sign of life tells of one sooner, since the server may end before the next.
inline constexpr base::Millis kLongestUntoldHoldUpMs = kLongestStallMs / 2;

/// A time in which the server couldn't take a player's message.
struct Outage {
  base::Millis from = 0;
  base::Millis until = 0;
  std::string_view reason;       ///< Of a game that it voids.
  base::Millis counts_from = 0;  ///< As in a Gap.
};

struct TimeOwed {
  base::Millis from = 0;
  base::Millis until = 0;  ///< A block that lands up to then doesn't count.
  std::string_view reason;
};

/// All that has been owed, by `at`, to a game that began at `since`. Each outage is given back after its end,
/// and one that interrupts the giving back adds to what is left.
std::vector<TimeOwed> times_owed(std::vector<Outage> outages, base::Millis since, base::Millis at);
/// The latest of those.
TimeOwed time_owed(std::vector<Outage> outages, base::Millis since, base::Millis at);
/// As they are stored: in order, and the `most` latest of them.
std::vector<Gap> gaps_of(std::vector<Outage> outages, base::Millis now, std::size_t most);

/// The outages of a running server: its stalls, its store's failures, and its stop. Any thread may call it.
class Outages {
 public:
  /// How often each I/O thread shows that it is running.
  static constexpr base::Millis kPulseEveryMs = 100;

  Outages(std::size_t threads, base::Millis now, base::Boot boot = {});

  const base::Boot& boot() const { return boot_; }

  void note_pulse(std::size_t thread, base::Millis now);
  /// Before each heartbeat, so that a store that hangs is noticed before it answers.
  void expect_write(base::Millis asked_at);
  void note_write(base::Millis asked_at, base::Millis now, bool stored);
  void note_stop(base::Millis now);

  /// Those that still last end at `now`.
  std::vector<Outage> list(base::Millis now) const { return list(now, kLongestStallMs); }
  /// For a sign of life.
  std::vector<Gap> gaps(base::Millis now) const;
  /// From a refused write until one that was asked for later is stored.
  bool is_store_failing() const;

  // The rest take no lock, so every tick may ask.
  bool is_stalled(base::Millis now) const { return now - oldest_pulse() > kLongestStallMs; }
  /// When the latest stall ended, or 0 if there was none.
  base::Millis stall_ended_at(base::Millis now) const {
    return is_stalled(now) ? now : stall_ended_at_.load();
  }
  /// False while a thread that was held up at that time may still turn out to have stalled.
  bool are_known_up_to(base::Millis time) const { return time - oldest_pulse() <= 2 * kPulseEveryMs; }
  /// It changes whenever an outage has ended.
  int endings() const { return endings_; }
  /// It also changes whenever a write is refused.
  int news() const { return endings_ + refusals_; }

 private:
  std::vector<Outage> list(base::Millis now, base::Millis longest_hold_up_ms) const;
  base::Millis oldest_pulse() const;
  /// With the mutex held.
  void note_past(Outage outage);

  base::Boot boot_;
  std::vector<std::atomic<base::Millis>> pulses_;
  std::atomic<base::Millis> stall_ended_at_ = 0;
  std::atomic<int> endings_ = 0;
  std::atomic<int> refusals_ = 0;

  mutable std::mutex mutex_;
  std::deque<Outage> past_;
  std::optional<Outage> store_failure_;  ///< From its first refused write to its latest.
  std::optional<base::Millis> write_expected_since_;
  std::optional<base::Millis> stopped_at_;
};

}  // namespace fairdelve::server
