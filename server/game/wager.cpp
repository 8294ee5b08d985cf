#include "server/game/wager.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fairness/ceiling.hpp"
#include "game/rules/generator.hpp"

namespace fairdelve::server {
namespace {

/// For the rounding of doubles.
constexpr double kEvenOdds = 1 + 1e-9;

bool can_be_won(const game::Rules& rules) {
  const base::Millis longest_ms = game::exposure_of(INT32_MAX, rules.block_time_ms);
  const auto best_of = [&](game::Prize prize) {
    return prize.rise_milli > 0 ? prize.after(longest_ms, rules.block_time_ms) : prize.base_milli;
  };
  const game::Payouts& payouts = rules.payouts;
  return std::max({best_of(payouts.escape), best_of(payouts.treasure), payouts.caught_milli}) > game::kMilli;
}

}  // namespace

std::optional<std::string> mismatch_of(const Wager& wager, const game::Rules& rules,
                                       bool allows_beatable_odds) {
  if (wager.mode != rules.mode_name()) {
    return wager.mode.empty() ? "Your bet is for a solo game."
                              : fmt::format("Your bet is for a match of {}.", wager.mode);
  }
  if (!wager.generator.empty() && wager.generator != rules.generator->name) {
    return fmt::format("Your bet is for the dungeon {}.", wager.generator);
  }
  // Seats that play for a pot win from each other. Everyone else wins from the house.
  if (rules.match && rules.match->rake_milli) return std::nullopt;
  if (!can_be_won(rules)) return "No bet is taken on this game, since nothing can be won in it.";
  const base::Json json = rules_to_json(rules);
  // The ceiling is for a player who can't hear of a block in time to leave.
  if (allows_beatable_odds ||
      (!rules.can_be_outrun() && fairness::ceiling_of({json, "rules"}) <= kEvenOdds)) {
    return std::nullopt;
  }
  return "No bet is taken on this game, since its odds can be beaten and ALLOW_BEATABLE_ODDS isn't true.";
}

}  // namespace fairdelve::server
