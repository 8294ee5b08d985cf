#include <algorithm>

#include "base/text.hpp"
#include "fairness/checks/checks.hpp"
#include "fairness/wording.hpp"

namespace fairdelve::fairness {
namespace {

/// Returns the moves made on each level that was reached.
std::vector<std::string> play_all(Replay& replay) {
  const game::Seat& seat = replay.engine().seats().front();
  std::vector<std::string> by_level(1);
  try {
    while (replay.has_next_turn()) {
      replay.play_next_turn();
      by_level.back() += seat.moves.back();
      by_level.resize(seat.depth);
    }
  } catch (const IllegalMove& illegal) {
    fail("{}", illegal.what());
  }
  return by_level;
}

bool could_descend(const game::Engine& engine) {
  return std::ranges::any_of(game::kMoves, [&engine](game::Move move) {
    return engine.allows(0, move) && engine.depth_needed_for({&move, 1});
  });
}

/// The moves alone don't end every game. The later checks judge these claims.
game::Outcome ending_from_outside(const Evidence& evidence) {
  for (const game::Outcome outcome :
       {game::Outcome::timeout, game::Outcome::forfeit, game::Outcome::voided}) {
    if (evidence.claims(outcome)) return outcome;
  }
  fail("the result says {}, but the moves leave the player in play", base::quote(evidence.seat().outcome));
}

void compare(const SeatResult& claimed, const SeatResult& replayed) {
  const auto expect_same = [](std::string_view what, const auto& said, const auto& found) {
    if (said != found) fail("the result gives the {} as {}, and the moves give {}", what, said, found);
  };
  expect_same("outcome", base::quote(claimed.outcome), base::quote(replayed.outcome));
  expect_same("depth", claimed.depth, replayed.depth);
  expect_same("treasure", claimed.treasure, replayed.treasure);
  expect_same("multiplierMilli", claimed.multiplier_milli, replayed.multiplier_milli);
  expect_same("score", claimed.score, replayed.score);
}

}  // namespace

Replay Evidence::begin_replay() const {
  return {offer.rules, master_seed, promise, {seat().moves}, [this](int depth) { return levels[depth - 1]; }};
}

std::string check_replay(Evidence& evidence, std::vector<LevelReport>& levels) {
  if (evidence.result.seats.size() != evidence.promise.seats.size()) {
    fail("the result has {}, and the game had {}", counted(evidence.result.seats.size(), "seat"),
         evidence.promise.seats.size());
  }
  Replay replay = evidence.begin_replay();
  const game::Engine& engine = replay.engine();
  const std::vector<std::string> by_level = play_all(replay);
  for (std::size_t i = 0; i < by_level.size(); ++i) levels[i].moves = by_level[i];

  evidence.ran_out_of_turns = engine.seats().front().outcome == game::Outcome::timeout;
  evidence.could_descend = could_descend(engine);
  if (!engine.is_over()) replay.run().end(ending_from_outside(evidence));
  compare(evidence.seat(), result_of(engine.seats().front(), evidence.rules()));
  return fmt::format("the result follows from {}", counted(evidence.seat().moves.size(), "legal move"));
}

}  // namespace fairdelve::fairness
