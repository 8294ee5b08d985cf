#include "fairness/checks/record/play.hpp"

#include <algorithm>
#include <utility>

#include "base/wording.hpp"
#include "game/view/view_json.hpp"

namespace fairdelve::fairness {
namespace {

constexpr int kLongestDelayMs = 2000;
constexpr int kLongestDelayTicks = 4;

}  // namespace

PlayAudit::PlayAudit(const Evidence& evidence, int seat, SentMoves& sent)
    : evidence_(evidence),
      seat_(seat),
      own_moves_(evidence.result.seats[seat].moves),
      sent_(sent),
      replay_(evidence.begin_replay()),
      view_(view_of(replay_.engine(), seat)) {
  explored_.add(view_);
}

// A server needn't repeat the loot and the furniture, but what it repeats must be true.
bool PlayAudit::is_as_explored(const base::JsonField& told) const {
  const auto loot = told.find("loot");
  const auto interior = told.find("interior");
  return game::read_explored(told).shows_the_same_as(explored_) &&
         (!loot || std::ranges::is_permutation(game::read_loot(*loot), explored_.loot())) &&
         (!interior || game::read_interior(*interior) ==
                           explored_.interior_of(replay_.engine().world_of(seat_).floor.level));
}

void PlayAudit::take_update(const base::JsonField& message) {
  const game::SeatView told = game::read_view(message);
  if (told.turn < view_.turn) {
    fail(Fault::out_of_order, "the game went back from turn {} to {}", view_.turn, told.turn);
  }
  if (told.turn > std::ssize(own_moves_)) {
    fail(Fault::out_of_order, "you were shown turn {}, and the result has {}", told.turn,
         base::counted(own_moves_.size(), "move"));
  }
  advance_to(told.turn);
  if (told != view_) fail(Fault::false_view, "the view that you were shown at turn {} is false", told.turn);
  if (const auto last = message.find("last");
      last && last->boolean() && !replay_.engine().seats()[seat_].outcome) {
    fail(Fault::false_view, "you were told that turn {} was your last, and it wasn't", told.turn);
  }
  if (told_explored_ && !is_as_explored(*told_explored_)) {
    fail(Fault::false_view, "the explored map that you were shown at turn {} is false", told.turn);
  }
  told_explored_.reset();
  sent_.note_view(told.turn);
  ++views_;
}

void PlayAudit::take_event(const base::JsonField& message) const {
  const bool happened = std::ranges::any_of(events_, [&](const game::Event& event) {
    return event.seat == seat_ && name_of(event.kind) == message.text_at("event") &&
           event.depth == message["depth"].integer();
  });
  if (!happened || message["maxDepth"].integer() != view_.max_depth) {
    fail(Fault::false_view, "you were told of an event at turn {} that didn't happen", view_.turn);
  }
}

void PlayAudit::take_standings(const base::JsonField& message) {
  const int turn = message["turn"].small_integer(0, game::kMaxTurns);
  if (turn < replay_.engine().turn() || std::cmp_greater(turn, evidence_.turns())) {
    fail(Fault::out_of_order, "you were shown standings of tick {}, out of order or past the end", turn);
  }
  advance_to(turn);
  std::vector<game::Standing> told;
  std::vector<std::string> players;
  for (const base::JsonField& seat : message["seats"].items()) {
    told.push_back(game::read_standing(seat));
    players.push_back(seat["playerId"].text());
  }
  if (told != game::standings_of(replay_.engine()) || players != evidence_.player_ids()) {
    fail(Fault::false_view, "the standings that you were shown at tick {} are false", turn);
  }
}

void PlayAudit::advance_to(int turn) {
  for (int next = replay_.engine().turn(); next < turn; ++next) {
    const bool is_in_play = next < std::ssize(own_moves_);
    if (is_in_play) account_for(next);
    events_ = replay_.play_next_turn();
    if (!is_in_play) continue;
    view_ = view_of(replay_.engine(), seat_);
    explored_.add(view_);
  }
}

void PlayAudit::account_for(int turn) {
  const auto played = static_cast<game::Move>(own_moves_[turn]);
  sent_.account_for(turn, played, is_clear(view_));
  const std::optional<game::MatchRules>& match = evidence_.rules().match;
  if (!match) return;
  const game::Move asked = sent_.take_latest().value_or(game::Move::wait);
  if (played != game::Move::wait) {
    steps_passed_over_ = 0;
  } else if (asked != game::Move::wait && !sent_.in_gap() && replay_.engine().allows(seat_, asked)) {
    ++steps_passed_over_;
  }
  was_ignored_ =
      was_ignored_ || steps_passed_over_ > std::max(kLongestDelayTicks, kLongestDelayMs / match->tick_ms);
}

}  // namespace fairdelve::fairness
