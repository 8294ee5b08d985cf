#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/time.hpp"
#include "game/move.hpp"

namespace fairdelve::server {

/// A move, or without one a forfeit.
struct Command {
  std::optional<game::Move> move;
  std::int64_t turn = 0;
};

/// A player's commands in the order they came, and the time at which the cooldown accepts each. That time
/// doesn't depend on when the server gets to it.
class Pace {
 public:
  explicit Pace(int cooldown_ms) : cooldown_ms_(cooldown_ms) {}

  /// False if too many wait already.
  bool add(Command command, base::Millis now);
  bool empty() const { return waiting_.empty(); }
  const Command& next() const { return waiting_.front().command; }
  base::Millis next_accepted_at() const;
  Command take();
  void clear() { waiting_.clear(); }

  /// Nothing is accepted before the game's start.
  void open_at(base::Millis time) { opens_at_ = time; }
  /// Only a move that was played starts a cooldown.
  void note_played(base::Millis accepted_at) { last_played_at_ = accepted_at; }
  base::Millis last_active_at() const { return last_played_at_.value_or(opens_at_); }

 private:
  struct Waiting {
    Command command;
    base::Millis arrived_at = 0;
  };

  int cooldown_ms_;
  base::Millis opens_at_ = 0;
  std::optional<base::Millis> last_played_at_;
  std::vector<Waiting> waiting_;
};

}  // namespace fairdelve::server
