#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "game/core/option.hpp"
#include "game/rules/mode.hpp"
#include "game/rules/payouts.hpp"

namespace fairdelve::game {

struct Generator;

/// Names the engine's behaviour and the constants below. A change to either needs an optional key in `rules`.
inline constexpr int kRulesVersion = 1;
inline constexpr int kMaxSeats = 8;
inline constexpr int kSightRadius = 10;
/// A game that reaches it is a timeout, so that every proof stays small enough to verify.
inline constexpr int kMaxTurns = 1'000'000;

enum class BlockSource : std::uint8_t { simulated, daemon, none };

struct MonsterRules {
  int speed_milli = 0;
  int chase_milli = 0;
  int vision = 0;
  int distance_milli = 0;
};

struct MatchRules {
  const Mode* mode = &kNoMode;
  int tick_ms = 0;
  int tick_limit = 0;
  int countdown_ms = 0;
  std::optional<int> rake_milli;  ///< Nothing unless it is played for a pot.
};

/// Everything but the seeds that shapes a game. The server signs it before it learns a player's seed.
struct Rules {
  const Generator* generator = nullptr;
  /// The common options and the generator's own. The fields below repeat the common ones, typed.
  OptionValues values;

  int max_depth = 0;
  std::string chain;
  BlockSource block_source = BlockSource::none;
  int block_time_ms = 0;
  int grace_ms = 0;
  int daemon_silence_ms = 0;
  int idle_limit_ms = 0;
  int move_cooldown_ms = 0;
  MonsterRules monster;
  Payouts payouts;
  int reveal_ms = 0;
  std::optional<MatchRules> match;  ///< Nothing for a solo game.
  std::string json;                 ///< As they are signed.

  const Mode& mode() const { return match ? *match->mode : kNoMode; }
  /// Empty for a solo game.
  std::string_view mode_name() const { return mode().name; }
  /// Whether a player who hears of a block before the server does has time to leave.
  bool can_be_outrun() const { return block_source == BlockSource::daemon && payouts.exit_delay_ms == 0; }
};

using SharedRules = std::shared_ptr<const Rules>;

/// The common options, then the generator's.
std::vector<const Option*> options_for(const Generator& generator);

/// Takes from `values` what this generator's games use. Throws OptionError for values that can't work.
SharedRules make_rules(const Generator& generator, const OptionValues& values);

/// The rules of a match on a solo game's levels. `values` has the options of matches, and a rake if there
/// is to be a pot.
SharedRules rules_for_match(const Rules& solo, const Mode& mode, const OptionValues& values);
/// For one player alone on the same levels.
SharedRules solo_rules_of(const Rules& rules);

base::Json rules_to_json(const Rules& rules);
/// Throws InputError for an entry that is unknown, missing or out of range, and for an unknown version.
SharedRules read_rules(const base::JsonField& json);

}  // namespace fairdelve::game
