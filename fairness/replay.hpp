#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "fairness/committed_run.hpp"

namespace fairdelve::fairness {

/// Written moves that can't have been played.
class IllegalMove : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Gives a depth's level, dealt afresh or from those at hand.
using Dealer = std::function<DealtLevel(int depth)>;

std::vector<std::string> moves_in(const Result& result);

/// Plays written moves into a run, turn by turn.
class Replay {
 public:
  /// `moves` holds each seat's letters. Throws LevelMismatch.
  Replay(game::SharedRules rules, std::string master_seed, const GameProof& promise,
         std::vector<std::string> moves, Dealer dealer);

  bool has_next_turn() const;
  /// Throws IllegalMove or LevelMismatch.
  std::vector<game::Event> play_next_turn();

  const game::Engine& engine() const { return run_.engine(); }
  CommittedRun& run() { return run_; }

 private:
  game::Move next_move_of(int seat) const;

  std::vector<std::string> moves_;
  Dealer dealer_;
  CommittedRun run_;
};

}  // namespace fairdelve::fairness
