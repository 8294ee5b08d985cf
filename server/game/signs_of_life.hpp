#pragma once

#include "server/chain/chain.hpp"
#include "server/game/uptime.hpp"

namespace fairdelve::server {

/// Makes what a server writes down for whoever takes up its games, and knows whether the stored one still
/// tells of every outage. Any thread may call it.
class SignsOfLife {
 public:
  /// `chain` is null unless a daemon is followed.
  SignsOfLife(const Uptime& uptime, const Chain* chain) : uptime_(uptime), chain_(chain) {}

  ServedUntil make(base::Millis now) const {
    ServedUntil served = uptime_.served_until(now);
    // After a crash, a block that had landed in the daemon's silence would void a game, like one in an
    // outage.
    if (chain_ != nullptr && chain_->heard_at() != 0 && chain_->blind_from() < now) {
      served.gaps.push_back({chain_->blind_from(), now});
    }
    return served;
  }

  /// Read it before making a sign, and hand it back once that is stored.
  int news() const { return uptime_.news(); }
  void note_stored(int news, base::Millis made_at) {
    stored_news_ = news;
    stored_time_ = made_at;
  }
  /// Whether a write must take one along. It takes no lock, so every turn may ask. The news is read after
  /// the stalls, since a stall that ends becomes news.
  bool is_one_due(base::Millis now) const {
    return uptime_.is_any_node_stalled(now) || stored_news_ != news() ||
           now - stored_time_ > ServedUntil::kWrittenEveryMs + kLongestUntoldHoldUpMs;
  }

 private:
  const Uptime& uptime_;
  const Chain* chain_;
  std::atomic<int> stored_news_ = 0;
  std::atomic<base::Millis> stored_time_ = 0;
};

}  // namespace fairdelve::server
