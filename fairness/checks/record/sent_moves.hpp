#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

/// What a player has sent so far, which must account for what their seat played.
class SentMoves {
 public:
  explicit SentMoves(const game::Rules& rules) : rules_(rules) {}

  void add_move(const RecordEntry& entry);
  void add_forfeit(base::Millis at) { forfeits_at_.push_back(at); }
  /// What the player has asked of a match's tick since the last call.
  std::optional<game::Move> take_latest() {
    return forfeits_at_.empty() ? std::exchange(latest_, std::nullopt) : game::Move::forfeit;
  }

  /// In a gap, the player may have played on from elsewhere.
  void set_gap(bool is_open) { in_gap_ = is_open; }
  /// A view ends a gap. In a match, a forfeit from that gap may still wait for the next tick.
  void note_view(int turn);
  bool in_gap() const { return in_gap_; }

  /// Each fails unless the player sent it, or may have. `was_clear` is of the view before the move.
  void account_for(int turn, game::Move move, bool was_clear);
  void account_for_forfeit(bool may_be_from_a_gap = false);

  /// When the latest command that was played left the player, in steady time.
  std::optional<base::Millis> last_played_at() const { return last_played_at_; }
  std::size_t unseen_moves() const { return unseen_moves_; }
  bool has_unseen_forfeit() const { return has_unseen_forfeit_; }

 private:
  struct Sent {
    game::Move move = game::Move::wait;
    base::Millis at = 0;
    bool if_clear = false;
  };

  std::optional<base::Millis> take_in_order(game::Move move, bool was_clear);
  void note_played(base::Millis sent_at);

  const game::Rules& rules_;
  /// Of a solo game: when a move was first sent for a turn, such that it counts with a clear view, or
  /// without.
  std::map<std::tuple<std::int64_t, game::Move, bool>, base::Millis> by_turn_;
  std::vector<Sent> in_order_;  ///< Of a match, where a tick may pass over some.
  std::optional<game::Move> latest_;
  std::size_t used_ = 0;
  std::size_t used_in_gap_ = 0;
  std::vector<base::Millis> forfeits_at_;

  bool in_gap_ = false;
  std::optional<int> gap_ended_on_turn_;
  std::optional<base::Millis> last_played_at_;
  std::size_t unseen_moves_ = 0;
  bool has_unseen_forfeit_ = false;
};

}  // namespace fairdelve::fairness
