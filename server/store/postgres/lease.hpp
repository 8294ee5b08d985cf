#pragma once

#include <atomic>
#include <chrono>
#include <string>

#include "base/cipher.hpp"
#include "base/time.hpp"

namespace fairdelve::server {

/// A node's right to write to its games, as far as the node knows. Its connections share it. Once lost, it is
/// never regained: the node starts afresh, under a new epoch.
class Lease {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Lease(base::Millis span_ms) : span_ms_(span_ms) {}

  base::Millis span_ms() const { return span_ms_; }
  /// By this, other nodes find its sessions in the database, and end them.
  const std::string& session_name() const { return session_name_; }
  /// 0 until it is taken.
  std::int64_t epoch() const { return epoch_; }

  void take(std::int64_t epoch) { epoch_ = epoch; }
  /// `asked_at` is from before the database was asked, and so no later than its own reckoning.
  void note_renewal(Clock::time_point asked_at) {
    safe_until_ = asked_at + std::chrono::milliseconds(span_ms_);
  }
  void lose() { is_lost_ = true; }

  bool is_lost() const { return is_lost_; }
  /// Whether no other node can have taken its games.
  bool is_safe() const { return !is_lost_ && Clock::now() < safe_until_.load(); }

 private:
  base::Millis span_ms_;
  std::string session_name_ = "fairdelve " + base::random_hex(8);
  std::atomic<std::int64_t> epoch_ = 0;
  std::atomic<Clock::time_point> safe_until_;
  std::atomic<bool> is_lost_ = false;
};

}  // namespace fairdelve::server
