#include "server/registry/capacity.hpp"

#include "server/metrics/metrics.hpp"

namespace fairdelve::server {
namespace {

constexpr std::chrono::seconds kMostDealingQueued{2};
constexpr base::Millis kLongestStoreWaitMs = 1000;
constexpr Refusal kFull{refused_for::kFull, "The server is full."};
constexpr Refusal kAddressIsFull{refused_for::kAddressGames, "Your address has too many games in play."};

}  // namespace

std::optional<Refusal> Capacity::refusal() const {
  if (is_draining_) return Refusal{refused_for::kStopping, "The server is stopping."};
  if (!store_.is_healthy()) return Refusal{refused_for::kStore, kNotStored};
  // A daemon can hang for longer than the rules allow before its call times out.
  if (chain_ != nullptr &&
      (!chain_->is_tip_known() || chain_->now() - chain_->heard_at() >= limits_.daemon_silence_ms)) {
    return Refusal{refused_for::kTipUnknown, "The server doesn't know the chain's latest block just now."};
  }
  if (load_.lag_ms() > limits_.lag_ms || openers_.queued_ahead() > kMostDealingQueued ||
      store_.longest_wait_ms() > kLongestStoreWaitMs) {
    return Refusal{refused_for::kOverload, "The server is too busy for a new game."};
  }
  if (games_ >= limits_.games) return kFull;
  return std::nullopt;
}

std::optional<Refusal> Capacity::refusal_for(const std::string& address) const {
  if (games_by_address_.count(address) >= limits_.games_per_address) return kAddressIsFull;
  return std::nullopt;
}

std::optional<Refusal> Capacity::reserve(std::span<const std::string> addresses) {
  if (games_++ >= limits_.games) {
    --games_;
    return kFull;
  }
  // A match's players were held to the limit as they queued, so that one of them can't hold up the rest.
  const std::size_t most = addresses.size() == 1 ? limits_.games_per_address : SIZE_MAX;
  for (const std::string& address : addresses) {
    if (games_by_address_.add(address, most)) continue;
    --games_;
    return kAddressIsFull;
  }
  return std::nullopt;
}

void Capacity::release(std::span<const std::string> addresses) {
  for (const std::string& address : addresses) games_by_address_.remove(address);
  --games_;
}

}  // namespace fairdelve::server
