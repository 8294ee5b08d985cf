#include "server/host/pace.hpp"

#include <algorithm>

namespace fairdelve::server {
namespace {

constexpr std::size_t kMostWaitingMoves = 4;
/// With no cooldown a move waits for the disk alone, which isn't the player's fault.
constexpr std::size_t kMostWaitingWithoutCooldown = 1024;

}  // namespace

bool Pace::add(Command command, base::Millis now) {
  const std::size_t most_moves = cooldown_ms_ > 0 ? kMostWaitingMoves : kMostWaitingWithoutCooldown;
  if (waiting_.size() >= (command.move ? most_moves : most_moves + 1)) return false;
  waiting_.push_back({command, now});
  return true;
}

base::Millis Pace::next_accepted_at() const {
  const int cooldown_ms = next().move && last_played_at_ ? cooldown_ms_ : 0;
  return std::max(waiting_.front().arrived_at, last_active_at() + cooldown_ms);
}

Command Pace::take() {
  const Command command = next();
  waiting_.erase(waiting_.begin());
  return command;
}

}  // namespace fairdelve::server
