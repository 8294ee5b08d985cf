#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "tools/bot/player.hpp"

namespace fairdelve::bot {

/// Players on threads of their own. They join one a millisecond, from construction on.
class Swarm {
 public:
  Swarm(Orders orders, int players);
  Swarm(const Swarm&) = delete;
  Swarm& operator=(const Swarm&) = delete;
  ~Swarm();

  /// Whether every player is done, after waiting at most this long for it.
  bool wait(std::chrono::milliseconds patience);
  /// Has the games in play forfeited, and returns when every player is done.
  void stop();
  /// If one player is left, and waits in a queue, nobody else is coming.
  void dismiss_the_last();
  /// What has happened since the last call.
  Tally take_tally();

 private:
  struct Squad {
    net::EventLoop loop;
    Tally tally;
    std::vector<std::shared_ptr<Player>> players;
  };

  void enlist(Squad& squad, std::int64_t number, Player::Part part, base::Millis start_at);
  /// On each squad's own thread, one after another.
  void visit_squads(const std::function<void(Squad&)>& visit);

  const Orders orders_;
  std::mutex mutex_;
  std::condition_variable all_done_;
  int playing_;
  std::vector<Squad> squads_;
};

}  // namespace fairdelve::bot
