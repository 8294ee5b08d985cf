#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>

#include "net/core/address_counts.hpp"
#include "server/chain/chain.hpp"
#include "server/limits/fair_queue.hpp"
#include "server/registry/load_gauge.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

/// Why no game can start.
struct Refusal {
  std::string_view reason;  ///< One of `refused_for`.
  std::string_view message;
};

/// Whether there is room for another game. Any thread may call it.
class Capacity {
 public:
  struct Limits {
    std::size_t games = 0;
    std::size_t games_per_address = SIZE_MAX;
    base::Millis lag_ms = 0;
    base::Millis daemon_silence_ms = 0;
  };

  /// `chain` is null unless the rules follow a daemon.
  Capacity(Limits limits, const Store& store, const LoadGauge& load, const FairQueue& openers,
           const Chain* chain)
      : limits_(limits), store_(store), load_(load), openers_(openers), chain_(chain) {}

  /// From now on no game starts.
  void drain() { is_draining_ = true; }

  std::optional<Refusal> refusal() const;
  /// By the limit on one address's games alone.
  std::optional<Refusal> refusal_for(const std::string& address) const;

  /// Counts a game with players at these addresses, unless another thread has taken the last room meanwhile.
  std::optional<Refusal> reserve(std::span<const std::string> addresses);
  /// Counts a game from the store, which is never refused. Its players' addresses aren't known.
  void add_restored() { ++games_; }
  void release(std::span<const std::string> addresses);

 private:
  Limits limits_;
  const Store& store_;
  const LoadGauge& load_;
  const FairQueue& openers_;
  const Chain* chain_;
  std::atomic<bool> is_draining_ = false;
  std::atomic<std::size_t> games_ = 0;
  net::AddressCounts games_by_address_;
};

}  // namespace fairdelve::server
