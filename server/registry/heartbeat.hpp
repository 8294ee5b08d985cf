#pragma once

#include <functional>
#include <memory>

#include "server/game/signs_of_life.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

/// While games are live, writes down twice a second how far they have been served. Whoever takes them up
/// after a crash learns from that how much time to give back. It also shows when the store fails and heals,
/// and in a cluster, where it is always needed, that this node is running.
class Heartbeat {
 public:
  Heartbeat(Store& store, Outages& outages, SignsOfLife& signs, net::Executor& executor,
            std::function<bool()> is_needed, net::Task after_beat)
      : store_(store),
        outages_(outages),
        signs_(signs),
        executor_(executor),
        is_needed_(std::move(is_needed)),
        after_beat_(std::move(after_beat)) {}

  /// From then on, the executor must have stopped before this is destroyed.
  void start();

 private:
  void beat();
  void beat_again();

  Store& store_;
  Outages& outages_;
  SignsOfLife& signs_;
  net::Executor& executor_;
  std::function<bool()> is_needed_;
  net::Task after_beat_;
  std::unique_ptr<net::Timer> timer_;
};

}  // namespace fairdelve::server
