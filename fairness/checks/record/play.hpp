#pragma once

#include <optional>
#include <vector>

#include "fairness/checks/record/sent_moves.hpp"
#include "game/view/view.hpp"

namespace fairdelve::fairness {

/// Holds what one seat was shown against the replay. Only what it sent before an answer can explain that.
class PlayAudit {
 public:
  PlayAudit(const Evidence& evidence, int seat, SentMoves& sent);

  void take_explored(const base::JsonField& explored) { told_explored_ = explored; }
  void take_update(const base::JsonField& message);
  void take_event(const base::JsonField& message) const;
  void take_standings(const base::JsonField& message);
  void play_out() { advance_to(static_cast<int>(own_moves_.size())); }

  std::size_t views() const { return views_; }
  /// Whether ticks passed over more of the seat's steps in a row than delay explains.
  bool was_ignored() const { return was_ignored_; }

 private:
  bool is_as_explored(const base::JsonField& told) const;
  void advance_to(int turn);
  void account_for(int turn);

  const Evidence& evidence_;
  int seat_;
  const std::string& own_moves_;
  SentMoves& sent_;
  Replay replay_;
  game::SeatView view_;
  game::Explored explored_;
  std::vector<game::Event> events_;  ///< Of the latest turn.
  std::optional<base::JsonField> told_explored_;
  std::size_t views_ = 0;
  int steps_passed_over_ = 0;
  bool was_ignored_ = false;
};

}  // namespace fairdelve::fairness
