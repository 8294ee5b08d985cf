#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "server/store/served_until.hpp"

namespace fairdelve::server {

/// A thread or a write that is held up for longer than this makes an outage.
inline constexpr base::Millis kLongestStallMs = 2000;

/// A time in which the server couldn't take a player's message.
struct Outage {
  base::Millis from = 0;
  base::Millis until = 0;
  std::string_view reason;  ///< Of a game that it voids.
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

/// The outages of a running server: its stalls, its store's failures, and its stop. Any thread may call it.
class Outages {
 public:
  /// How often each I/O thread shows that it is running.
  static constexpr base::Millis kHeartbeatEveryMs = 100;

  Outages(std::size_t threads, base::Millis now, base::Boot boot = {});

  const base::Boot& boot() const { return boot_; }

  void note_heartbeat(std::size_t thread, base::Millis now);
  /// Just before each heartbeat's sign of life is made, so that a store that hangs is noticed before it
  /// answers.
  void expect_write(base::Millis asked_at);
  void note_write(base::Millis asked_at, base::Millis now, bool stored);
  void note_stop(base::Millis now);
  /// These are owed only to some games, which know of them. They are kept for whoever takes those up.
  void pass_on(const std::vector<Outage>& outages);
  /// The same for the times that the clock was set forward: before that sign of life, and since.
  void note_skips(const ServedUntil& served, base::Millis started_at, base::Millis now);

  /// Those that still last end at `now`.
  std::vector<Outage> list(base::Millis now) const;
  /// When the latest stall ended, or 0 if there was none. It takes no lock, so every tick may ask.
  base::Millis stall_ended_at(base::Millis now) const;
  /// False while a thread that was held up at that time may still turn out to have stalled.
  bool are_known_up_to(base::Millis time) const;
  /// Whether the stored sign of life may lack an outage. It takes no lock.
  bool are_unstored(base::Millis now) const;
  /// It changes whenever an outage has ended, and takes no lock either.
  int endings() const { return endings_; }
  ServedUntil served_until(base::Millis now) const;

 private:
  base::Millis oldest_heartbeat() const;
  /// With the mutex held.
  void note_past(const Outage& outage);
  void note_news();

  base::Boot boot_;
  std::vector<std::atomic<base::Millis>> heartbeats_;
  std::atomic<base::Millis> stall_ended_at_ = 0;
  std::atomic<int> endings_ = 0;
  std::atomic<bool> are_unstored_ = true;

  mutable std::mutex mutex_;
  std::deque<Outage> past_;
  std::optional<Outage> store_failure_;  ///< From its first refused write to its latest.
  std::optional<base::Millis> write_expected_since_;
  std::optional<base::Millis> stopped_at_;
  std::deque<Outage> passed_on_;
  bool has_news_ = false;  ///< Since the heartbeat's latest sign of life was made.
  std::vector<ServedUntil::Skip> skips_;
};

}  // namespace fairdelve::server
