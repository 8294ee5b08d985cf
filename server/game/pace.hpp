#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "base/time.hpp"
#include "game/play/engine.hpp"
#include "net/protocol/message.hpp"

namespace fairdelve::server {

using net::protocol::RequestId;

struct Command {
  game::Move move = game::Move::forfeit;
  std::int64_t turn = 0;
  bool if_clear = false;
  RequestId request;
};

struct RefusedCommand {
  int seat = 0;
  std::string error;
};

/// The error for a step that can't be played as the game stands, if it can't.
std::optional<std::string> error_for_step(const game::Engine& engine, int seat, const Command& step);

struct Turn {
  bool is_solo_forfeit() const { return moves.empty(); }
  std::span<const game::Move> all_moves() const { return {moves.data(), moves.size()}; }

  /// One for each seat, or none if a solo player gives up.
  boost::container::static_vector<game::Move, game::kMaxSeats> moves;
  base::Millis accepted_at = 0;
  base::Millis due_at = 0;  ///< Earlier only if the server has fallen behind.
  std::bitset<game::kMaxSeats> senders;
};

/// How long a match waits before its next tick, after an outage.
enum class Countdown : bool {
  full,   ///< After a restart, since its players have yet to find the server again.
  brief,  ///< After a stall or an adoption, since they are connected already.
};

/// Makes turns of the seats' commands, and times them. This is all that differs between hosting a solo game
/// and a match. A turn's time doesn't depend on when the disk answers.
class Pace {
 public:
  static std::unique_ptr<Pace> of(const game::Rules& rules);
  virtual ~Pace() = default;

  /// Nothing is accepted before the game's start.
  virtual void open_at(base::Millis started_at) = 0;
  virtual void note_played(base::Millis accepted_at) = 0;
  /// The latest turn wasn't stored, and so wasn't played.
  virtual void note_refused() = 0;
  virtual void count_down(base::Millis from, Countdown countdown) = 0;

  /// False if too many wait already.
  virtual bool add(int seat, const Command& command, base::Millis now) = 0;
  /// Returns those that were waiting for an answer.
  virtual std::vector<RequestId> drop_commands_of(int seat) = 0;
  /// Drops a seat's next command if it can't be played.
  virtual std::optional<RefusedCommand> refuse_next(const game::Engine& engine) = 0;

  virtual std::optional<base::Millis> next_turn_at(base::Millis now) const = 0;
  /// Notes in `taken`, by seat, the request that the turn answers.
  virtual Turn take_turn(const game::Engine& engine, base::Millis accepted_at,
                         std::span<RequestId> taken) = 0;
};

std::unique_ptr<Pace> pace_by_cooldown(int cooldown_ms);
std::unique_ptr<Pace> pace_by_ticks(const game::MatchRules& match);

inline std::unique_ptr<Pace> Pace::of(const game::Rules& rules) {
  return rules.match ? pace_by_ticks(*rules.match) : pace_by_cooldown(rules.move_cooldown_ms);
}

}  // namespace fairdelve::server
