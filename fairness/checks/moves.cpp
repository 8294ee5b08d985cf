#include <algorithm>

#include "base/catching.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {
namespace {

/// Notes on each level the moves that were made there.
void play_all(Replay& replay, std::vector<LevelReport>& levels) {
  const std::vector<game::Seat>& seats = replay.engine().seats();
  for (LevelReport& level : levels) level.moves.resize(seats.size());
  std::ranges::fill(levels.front().moves, "");
  std::vector<int> depths(seats.size(), 1);
  while (replay.has_next_turn()) {
    replay.play_next_turn();
    for (std::size_t i = 0; i < seats.size(); ++i) {
      if (std::ssize(seats[i].moves) < replay.engine().turn()) continue;
      if (auto& moves = levels[depths[i] - 1].moves[i]) *moves += seats[i].moves.back();
      if (seats[i].depth > depths[i]) levels[depths[i]++].moves[i] = "";
    }
  }
}

bool could_descend(const game::Engine& engine) {
  std::vector moves(engine.seats().size(), game::Move::wait);
  for (int seat = 0; seat < std::ssize(moves); ++seat) {
    for (const game::Move move : game::kMoves) {
      moves[seat] = engine.allows(seat, move) ? move : game::Move::wait;
      if (engine.depth_needed_for(moves)) return true;
    }
  }
  return false;
}

/// The moves alone don't end every game. The later checks judge these claims.
std::optional<game::Outcome> ending_from_outside(const Evidence& evidence, const game::Engine& engine) {
  using enum game::Outcome;
  if (engine.is_over()) {
    const std::optional<game::Outcome> outcome = game::outcome_named(evidence.result.seats.front().outcome);
    return evidence.awaited_exit_delay && (outcome == timeout || outcome == voided) ? outcome : std::nullopt;
  }
  const auto in_play =
      std::ranges::find_if(engine.seats(), [](const game::Seat& seat) { return !seat.outcome; });
  const auto seat = in_play - engine.seats().begin();
  const std::string& claimed = evidence.result.seats[seat].outcome;
  const std::optional<game::Outcome> outcome = game::outcome_named(claimed);
  const bool is_solo = !evidence.rules().match;
  if (outcome && (outcome == timeout || outcome == voided || (outcome == forfeit && is_solo))) {
    return outcome;
  }
  fail(Fault::false_result, "the result says {}, but the moves leave {} in play", base::quote(claimed),
       is_solo ? "the player" : fmt::format("seat {}", seat + 1));
}

void check_safe_time(const Evidence& evidence) {
  const base::Millis safe_ms = evidence.result.safe_ms;
  const base::Millis after_grace_ms =
      std::max<base::Millis>(0, evidence.duration_ms() - evidence.rules().grace_ms);
  if (safe_ms < 0 || safe_ms > after_grace_ms) {
    fail(Fault::bad_safe_time,
         "the result gives safeMs as {}, and the game lasted {} ms after its grace time", safe_ms,
         after_grace_ms);
  }
}

std::string time_at_risk(const Evidence& evidence) {
  if (!evidence.rules().payouts.rises() || evidence.is_void()) return "";
  const base::Millis safe_ms = evidence.result.safe_ms;
  return fmt::format(" and {} at risk{}", base::seconds(evidence.exposed_ms()),
                     safe_ms == 0 ? ""
                                  : fmt::format("; the server says that {} more were safe, as in an outage",
                                                base::seconds(safe_ms)));
}

void compare(const SeatResult& claimed, const SeatResult& replayed, std::string_view whose) {
  const auto expect_same = [whose](std::string_view what, const auto& said, const auto& found) {
    if (said != found) {
      fail(what == "multiplierMilli" ? Fault::false_multiplier : Fault::false_result,
           "the result gives the {}{} as {}, and the moves give {}", what, whose, said, found);
    }
  };
  const auto spell = [](std::optional<std::int64_t> rank) { return rank ? std::to_string(*rank) : "none"; };
  expect_same("outcome", base::quote(claimed.outcome), base::quote(replayed.outcome));
  expect_same("depth", claimed.depth, replayed.depth);
  expect_same("treasure", claimed.treasure, replayed.treasure);
  expect_same("rank", spell(claimed.rank), spell(replayed.rank));
  expect_same("multiplierMilli", claimed.multiplier_milli, replayed.multiplier_milli);
  expect_same("score", claimed.score, replayed.score);
}

}  // namespace

std::string check_replay(Evidence& evidence, std::vector<LevelReport>& levels) {
  const std::vector<SeatResult>& claimed = evidence.result.seats;
  if (claimed.size() != evidence.promise.seats.size()) {
    fail(Fault::false_result, "the result has {}, and the game had {}", base::counted(claimed.size(), "seat"),
         evidence.promise.seats.size());
  }
  Replay replay = evidence.begin_replay();
  const game::Engine& engine = replay.engine();
  if (const auto illegal = base::failure_of<IllegalMove>([&] { play_all(replay, levels); })) {
    for (LevelReport& level : levels) level.moves.clear();
    fail(Fault::illegal_move, "{}", illegal->what());
  }

  evidence.could_descend = could_descend(engine);
  evidence.awaited_exit_delay = awaits_exit_delay(engine);
  evidence.ended_from_outside = ending_from_outside(evidence, engine);
  check_safe_time(evidence);
  Result replayed = evidence.result;
  settle(replayed, engine, evidence.promise.started_at, evidence.ended_from_outside);
  const bool is_match = evidence.rules().match.has_value();
  for (std::size_t i = 0; i < claimed.size(); ++i) {
    compare(claimed[i], replayed.seats[i], is_match ? fmt::format(" of seat {}", i + 1) : "");
  }
  check_payouts(evidence);
  if (const std::string& said = evidence.result.won_by; !said.empty() && said != replayed.won_by) {
    fail(Fault::false_result, "the result gives wonBy as {}, and the moves give {}", base::quote(said),
         base::quote(replayed.won_by));
  }
  if (!is_match) {
    return fmt::format("the result follows from {}{}", base::counted(evidence.turns(), "legal move"),
                       time_at_risk(evidence));
  }
  return fmt::format("the result and the ranking follow from {}",
                     base::counted(evidence.turns(), "legal tick"));
}

}  // namespace fairdelve::fairness
