#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "base/time.hpp"
#include "fairness/bet.hpp"
#include "fairness/block.hpp"
#include "fairness/statement.hpp"
#include "game/play/engine.hpp"
#include "game/rules/rules.hpp"

/// What the statements of a game say. Reading one checks its shape alone: whether it is true is for
/// the checks to say.
namespace fairdelve::fairness {

/// Signed before the player picks a seed.
struct Offer {
  static constexpr std::string_view kKind = "offer";

  std::string game_id;
  std::string server_key;
  std::string commitment;
  base::Millis issued_at = 0;
  game::SharedRules rules;
};

struct SealedSeat {
  std::string player_id;
  std::string seed_hash;
  std::optional<Bet> bet;
};

/// Signed before the server learns any seat's seed.
struct Roster {
  static constexpr std::string_view kKind = "roster";

  std::string game_id;
  std::string offer_hash;
  std::vector<SealedSeat> seats;
  base::Millis sealed_at = 0;
};

struct SeatEntry {
  std::string player_id;
  std::string client_seed;
  std::optional<Bet> bet;
};

struct LayoutEntry {
  std::int64_t depth = 0;
  std::int64_t fingerprint_version = 0;
  std::int64_t generator_version = 0;
  std::string fingerprint;
};

/// Signed before the first view.
struct GameProof {
  static constexpr std::string_view kKind = "gameProof";

  std::string game_id;
  std::string offer_hash;
  std::vector<SeatEntry> seats;
  std::vector<LayoutEntry> layouts;
  std::string first_fingerprint;
  base::Millis started_at = 0;
  std::optional<Block> start_block;
  std::string roster_hash;  ///< Empty unless the seeds were sealed.
};

struct SeatResult {
  std::string moves;
  std::string outcome;
  std::int64_t depth = 0;
  bool treasure = false;
  std::int64_t multiplier_milli = 0;
  std::int64_t score = 0;
  std::optional<std::int64_t> rank;   ///< Only in a match.
  std::optional<std::string> payout;  ///< Only for a bet.

  friend bool operator==(const SeatResult&, const SeatResult&) = default;
};

/// Why a game is void.
namespace void_reasons {
inline constexpr std::string_view kServerDown = "server_down";
inline constexpr std::string_view kStoreUnavailable = "store_unavailable";
inline constexpr std::string_view kLevelMismatch = "level_mismatch";
inline constexpr std::string_view kDaemonSilent = "daemon_silent";
inline constexpr std::string_view kMissingReveal = "missing_reveal";
}  // namespace void_reasons

/// Signed at the end, however it came.
struct Result {
  static constexpr std::string_view kKind = "result";

  std::string game_id;
  std::string game_proof_hash;
  std::string server_seed;
  base::Millis ended_at = 0;
  std::optional<Block> grace_block;  ///< The tip when the grace time ended, if the game lasted that long.
  std::optional<Block> end_block;    ///< One higher, if it ended the game.
  std::vector<SeatResult> seats;
  std::string reason;  ///< Empty unless the game is void.
  /// Time after the grace in which a block wouldn't have lost the game, so that its multiplier stood still.
  base::Millis safe_ms = 0;
  /// When the last move was accepted, if that move's ending didn't outlast the exit delay.
  std::optional<base::Millis> exit_at;
  std::string won_by;  ///< Why rank 1 took the pot. Empty if nobody did.
  /// Only a cancelled game has these, and no `game_proof_hash`.
  std::string roster_hash;
  std::vector<std::int64_t> missing;
};

/// Signed during play for a seat that asks, and at the end.
struct Receipt {
  static constexpr std::string_view kKind = "receipt";

  std::string game_id;
  std::string game_proof_hash;
  std::int64_t seat = 0;
  std::int64_t turn = 0;  ///< The number of the seat's moves so far.
  std::string moves_hash;
  base::Millis at = 0;  ///< A moment at which the game stood so.
  /// With the next, if the seat has been sent any view since it last started or resumed.
  std::optional<std::int64_t> from_turn;
  std::string views_hash;
};

CanonicalBody body_of(const Offer& offer);
CanonicalBody body_of(const Roster& roster);
CanonicalBody body_of(const GameProof& game_proof);
CanonicalBody body_of(const Result& result);
CanonicalBody body_of(const Receipt& receipt);

/// Remembers the last few, since checking a generator's options may deal levels.
game::SharedRules read_signed_rules(const base::JsonField& rules);
Offer read_offer(const base::JsonField& body);
Roster read_roster(const base::JsonField& body);
GameProof read_game_proof(const base::JsonField& body);
Result read_result(const base::JsonField& body);
Receipt read_receipt(const base::JsonField& body);

/// Whether the moves have ended it in a way that pays, and that must first outlast the exit delay.
bool awaits_exit_delay(const game::Engine& engine);

/// Fills in the seats and `won_by`, from the moves and from the result's times. `from_outside` ends a game
/// that its moves haven't, or overturns an ending that awaits the exit delay.
void settle(Result& result, const game::Engine& engine, base::Millis started_at,
            std::optional<game::Outcome> from_outside = std::nullopt);
/// Gives each seat that has a bet its payout, from its multiplier.
void pay_out(Result& result, const Roster& roster);
/// What a result says of each seat of a game that never began.
SeatResult cancelled_seat();

}  // namespace fairdelve::fairness
