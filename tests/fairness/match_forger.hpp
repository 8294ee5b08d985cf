#pragma once

#include <functional>
#include <string>
#include <vector>

#include "game/modes/registry.hpp"
#include "game/rules/match_options.hpp"
#include "tests/fairness/forger.hpp"

namespace fairdelve::fairness {

game::SharedRules match_for_a_pot(const game::Rules& solo, const game::Mode& mode);
/// A match's rules on `small_rules`, with some keys of the signed form changed.
game::SharedRules small_match(const game::Mode& mode, Json changes = Json::object());

struct MatchTerms {
  game::SharedRules rules = small_match(game::modes::kRace);
  int seats = 3;
  std::string seed = "match";
  std::optional<int> recorder;  ///< The seat whose record the proof gets.
  bool ignores_recorder = false;
  int forfeit_milli = 0;  ///< The chance that a seat gives up, at each tick.
  /// By seat, as signed. The recorder's bet was of `own_stake`, if that is given.
  std::vector<std::optional<Bet>> bets;
  std::string own_stake;
  /// What the operator does once it has seen the seeds. All that follows is dealt and signed correctly.
  std::function<void(std::vector<SeatEntry>&)> tamper;
};

/// Bots play a sealed game to its end, before any block.
Json played_match(const MatchTerms& terms);
/// The same game, in which these seats are said never to have revealed their seeds.
Json cancelled_match(const MatchTerms& terms, const std::vector<std::int64_t>& missing);

}  // namespace fairdelve::fairness
