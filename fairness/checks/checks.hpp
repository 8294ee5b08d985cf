#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "fairness/bodies.hpp"
#include "fairness/chain_node.hpp"
#include "fairness/expected_key.hpp"
#include "fairness/replay.hpp"
#include "fairness/report.hpp"
#include "fairness/statement.hpp"

/// Each check says what it found to be so, or throws CheckFailure. Each may rely on those before it.
namespace fairdelve::fairness {

inline constexpr const char* kVoidForMismatch =
    "void: the server says that it failed to regenerate the next level";

class CheckFailure : public std::runtime_error {
 public:
  CheckFailure(Fault fault, const std::string& detail) : std::runtime_error(detail), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Begins a failure that needs no trust in the player.
inline constexpr std::string_view kTwoSignatures = "the server has signed two things that disagree";

template <class... Values>
[[noreturn]] void fail(Fault fault, fmt::format_string<Values...> detail, Values&&... values) {
  throw CheckFailure(fault, fmt::format(detail, std::forward<Values>(values)...));
}

/// What a proof claims, and what the checks have worked out from it so far.
struct Evidence {
  Proof proof;
  Offer offer;
  std::optional<Roster> roster;
  GameProof promise;  ///< Empty if the game was cancelled.
  Result result;

  std::string master_seed;         ///< From `commitment` on.
  std::vector<DealtLevel> levels;  ///< From `layouts` on.
  /// From `replay` on, like the next two. Nothing if the moves end the game.
  std::optional<game::Outcome> ended_from_outside;
  bool could_descend = false;
  bool awaited_exit_delay = false;

  const game::Rules& rules() const { return *offer.rules; }
  bool is_cancelled() const { return !proof.game_proof; }
  bool is_void() const { return ended_from_outside == game::Outcome::voided; }
  bool is_lost_to_block() const { return ended_from_outside == game::Outcome::timeout; }
  base::Millis duration_ms() const { return is_cancelled() ? 0 : result.ended_at - promise.started_at; }
  base::Millis exposed_ms() const { return game::exposed_ms(rules(), duration_ms(), result.safe_ms); }
  std::size_t turns() const;
  std::vector<std::string> player_ids() const;
  /// As the roster has it.
  std::optional<Bet> bet_of(std::size_t seat) const {
    return roster ? roster->seats.at(seat).bet : std::nullopt;
  }
  Replay begin_replay() const;
  /// Those that it names, with their keys.
  std::vector<std::pair<std::string_view, Block>> blocks() const;
};

/// One entry of the player's own record.
struct RecordEntry {
  enum class Kind : std::uint8_t { sent, received, gap };

  base::Millis at = 0;
  base::Millis steady_at = 0;  ///< Counts only the time that has surely passed.
  Kind kind = Kind::sent;
  base::JsonField message;  ///< For `gap`, whether one opens here.
};

/// Reads the bodies of those statements that there are. Throws InputError.
Evidence read_evidence(const base::JsonField& json, Proof proof);

/// Empty if the proof has no record. Throws InputError for a wrong shape.
std::vector<RecordEntry> read_record(const base::JsonField& proof);

/// Adds the next check to the report, and returns whether it passed.
bool run_check(Report& report, std::string_view name, const std::function<std::string()>& check);

/// Of a game that has no result yet, too.
std::string check_signatures(const base::JsonField& json, const Proof& proof,
                             const std::optional<ExpectedKey>& expected_key);
/// The part of `commitment` that needs no result: who has a seat, and that their seeds are the sealed ones.
void check_seats(const Evidence& evidence);
/// The last part of that: the stakes.
void check_bets(const Evidence& evidence);
/// Once the multipliers are known to be right.
void check_payouts(const Evidence& evidence);
std::string check_commitment(Evidence& evidence);
std::string check_manifest(const Evidence& evidence);
std::string check_layouts(Evidence& evidence, std::vector<LevelReport>& levels);
std::string check_replay(Evidence& evidence, std::vector<LevelReport>& levels);
std::string check_deadline(const Evidence& evidence, std::vector<std::string>& doubts);
/// The part of `deadline` for rules that follow a daemon.
std::string check_real_block(const Evidence& evidence);
/// What `deadline` is for a game that never began.
std::string check_cancellation(const Evidence& evidence);
/// With a policy, it notes in the report who has cosigned. A missing quorum is no failure.
std::string check_log(const Evidence& evidence, const base::JsonField& log, const Policy* policy,
                      Report& report);
std::string check_chain(const Evidence& evidence, ChainNode& node, std::vector<std::string>& doubts);
/// Notes in the report whose record it is, and its doubts.
std::string check_record(const Evidence& evidence, std::span<const RecordEntry> record, Report& report);

}  // namespace fairdelve::fairness
