#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "fairness/bodies.hpp"
#include "game/deal/deal.hpp"
#include "game/play/engine.hpp"

namespace fairdelve::fairness {

struct DealtLevel {
  int depth = 0;
  game::Deal deal;
  std::string fingerprint;
};

/// Generates, solves and fingerprints one depth. It is the slow part of a game, and any thread may do it.
DealtLevel deal_level(const game::Rules& rules, std::string_view master_seed, int depth);
/// The level with the `promised` fingerprint, if the seed has one, without solving it. That is for the server
/// alone: it doesn't show that the level is the first that can be beaten.
DealtLevel deal_level_again(const game::Rules& rules, std::string_view master_seed, int depth,
                            std::string_view promised);

std::string master_seed_of(std::string_view server_seed, std::span<const SeatEntry> seats);

/// A level isn't the one that its game committed to.
class LevelMismatch : public std::runtime_error {
 public:
  explicit LevelMismatch(int depth);
};

/// An engine that takes only the levels that a game committed to. Live play, recovery after a crash and the
/// verifier all go through it.
class CommittedRun {
 public:
  /// Throws LevelMismatch, as `admit` does.
  CommittedRun(game::SharedRules rules, std::string master_seed, const GameProof& promise, DealtLevel first);

  /// Hands the engine the depth that it needs next.
  void admit(DealtLevel level);
  std::vector<game::Event> play(std::span<const game::Move> moves) { return engine_.play(moves); }

  const game::Engine& engine() const { return engine_; }
  const std::string& master_seed() const { return master_seed_; }
  /// Empty for a depth that has none.
  std::string_view fingerprint_of(int depth) const;

 private:
  game::Floor checked_floor(DealtLevel level, int depth) const;

  std::string master_seed_;
  std::vector<std::string> fingerprints_;
  int deepest_ = 1;
  game::Engine engine_;
};

}  // namespace fairdelve::fairness
