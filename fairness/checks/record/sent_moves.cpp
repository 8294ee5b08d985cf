#include "fairness/checks/record/sent_moves.hpp"

#include <algorithm>

namespace fairdelve::fairness {

void SentMoves::add_move(const RecordEntry& entry) {
  const auto turn = entry.message.find("turn");
  const auto move = game::move_named(entry.message.text_at("direction"));
  if (!turn || !turn->is_integer() || !move) return;
  const auto condition = entry.message.find("ifClear");
  const bool if_clear = condition && condition->boolean();
  if (rules_.match) {
    in_order_.push_back({*move, entry.steady_at, if_clear});
    latest_ = move;
  } else {
    by_turn_.try_emplace({turn->integer(), *move, true}, entry.steady_at);
    if (!if_clear) by_turn_.try_emplace({turn->integer(), *move, false}, entry.steady_at);
  }
}

void SentMoves::note_view(int turn) {
  if (std::exchange(in_gap_, false)) gap_ended_on_turn_ = turn;
}

void SentMoves::account_for(int turn, game::Move move, bool was_clear) {
  std::optional<base::Millis> sent_at;
  if (rules_.match) {
    if (move == game::Move::wait) return;
    if (move == game::Move::forfeit) {
      account_for_forfeit(turn == gap_ended_on_turn_);
      return;
    }
    sent_at = take_in_order(move, was_clear);
  } else if (const auto sent = by_turn_.find({turn, move, was_clear}); sent != by_turn_.end()) {
    sent_at = sent->second;
  }
  if (sent_at) {
    note_played(*sent_at);
  } else if (in_gap_) {
    ++unseen_moves_;
  } else if (by_turn_.contains({turn, move, true})) {
    fail(Fault::invented_move, "move {} was sent ahead, and was played though a monster was in sight",
         turn + 1);
  } else {
    fail(Fault::invented_move, "move {} is {}, which you didn't send", turn + 1, name_of(move));
  }
}

void SentMoves::account_for_forfeit(bool may_be_from_a_gap) {
  // A forfeit that was refused is void once the player has played on.
  const auto sent =
      std::ranges::find_if(forfeits_at_, [this](base::Millis at) { return at >= last_played_at_; });
  if (sent != forfeits_at_.end()) {
    note_played(*sent);
  } else if (in_gap_ || may_be_from_a_gap) {
    has_unseen_forfeit_ = true;
  } else if (rules_.match) {
    fail(Fault::invented_forfeit, "your seat is forfeit, and you didn't give up");
  } else {
    fail(Fault::invented_forfeit, "the game is forfeit, and you neither gave up nor sat out its idle limit");
  }
}

// A step from elsewhere must not use up one of this record's, which may yet be played.
std::optional<base::Millis> SentMoves::take_in_order(game::Move move, bool was_clear) {
  used_in_gap_ = std::max(used_in_gap_, used_);
  std::size_t& used = in_gap_ ? used_in_gap_ : used_;
  while (used < in_order_.size()) {
    const Sent& sent = in_order_[used++];
    if (sent.move == move && (was_clear || !sent.if_clear)) return sent.at;
  }
  return std::nullopt;
}

// In a gap, the same command may have come from elsewhere long before this copy, so its time says nothing.
void SentMoves::note_played(base::Millis sent_at) {
  if (!in_gap_) last_played_at_ = std::max(last_played_at_.value_or(sent_at), sent_at);
}

}  // namespace fairdelve::fairness
