#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fairness/committed_run.hpp"
#include "fairness/shown_views.hpp"
#include "game/play/ranking.hpp"
#include "game/view/view.hpp"
#include "net/core/executor.hpp"
#include "server/chain/chain_deadline.hpp"
#include "server/chain/simulated_deadline.hpp"
#include "server/game/offer.hpp"
#include "server/game/packed_opening.hpp"
#include "server/game/safe_time.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

struct GameEnding {
  std::optional<game::Outcome> from_outside;  ///< Nothing if the moves have ended it.
  base::Millis at = 0;
  std::string_view void_reason;
  bool was_asked_for = false;  ///< A solo player has given up. If the store refuses that, they play on.
};

/// What a game is dealt from.
struct Opening {
  SignedOffer offer;
  std::optional<fairness::Statement> roster;
  std::vector<fairness::SeatEntry> seats;
};

struct TurnReport {
  std::vector<game::Event> events;
  bool changed_standings = false;
};

/// One game: what was promised, and how it stands. It never waits, stores or sends. Making one deals levels,
/// which is too slow for an I/O thread.
class GameState {
 public:
  /// Deals every depth, reads the chain, if there is one, and the clock, and signs.
  static std::unique_ptr<GameState> open(Opening opening, const KeyRing& keys, const net::Executor& clock,
                                         const Chain* chain);
  /// Replays a stored game under its own rules. Throws, naming the cause, if it can't.
  static std::unique_ptr<GameState> restore(const StoredGame& stored, const KeyRing& keys);

  const std::string& id() const { return id_; }
  const game::SharedRules& rules() const { return rules_; }
  /// All its statements so far.
  fairness::Proof statements() const { return statements_.unpack(); }
  const std::string& master_seed() const { return run_.master_seed(); }
  std::string_view fingerprint_of(int depth) const { return run_.fingerprint_of(depth); }
  base::Millis started_at() const { return started_at_; }

  const game::Engine& engine() const { return run_.engine(); }
  const game::Explored& explored_by(int seat) const { return explored_[seat]; }
  /// Empty in a solo game.
  const std::vector<game::Standing>& standings() const { return standings_; }

  /// A real block's time is known only once it has landed. A simulated one's may yet turn out to be later, if
  /// it is in the future.
  std::optional<base::Millis> block_lands_at() const;
  bool has_simulated_block_landed(base::Millis now);
  /// Null unless the rules follow a daemon.
  const ChainDeadline* deadline() const { return deadline_.get(); }
  /// Both go by what is stored, since only that may be told.
  bool has_deadline_moved() const { return stored_height_ != start_height_; }
  std::int64_t deadline_height() const { return stored_height_ + 1; }
  /// Whether that has moved the deadline.
  bool note_grace_block_stored();
  void rejoin(Chain& chain);
  /// Whether it has a new grace block.
  bool catch_up_with_blocks(base::Millis now, base::Millis clock_lead_ms);

  StartedGame to_store(const KeyRing& keys) const;
  PlayedTurn turn_to_store(std::span<const game::Move> moves, base::Millis accepted_at) const;
  GraceBlockSeen grace_block_to_store() const;

  /// Throws LevelMismatch.
  void admit(fairness::DealtLevel level) { run_.admit(std::move(level)); }
  TurnReport play(std::span<const game::Move> moves);
  bool has_played_last_turn(int seat) const;
  /// For each seat that played the last turn. It adds the view to what the seat has explored. The view is
  /// good until this thread looks again, at any game.
  const game::SeatView& look(int seat);

  // These add what a solo game touches to check a move, and what else it touches to play it.
  void add_to_check(base::Footprint& footprint) const;
  void add_to_play(base::Footprint& footprint) const;

  fairness::Statement receipt_for(int seat, base::Millis at, const fairness::ShownViews& shown) const;
  /// Signs the result. It changes nothing, since the store may yet refuse it.
  FinishedGame conclude(const GameEnding& ending, base::Millis last_turn_at, const SafeTime& safe) const;
  /// What the moves' ending pays, if it stands.
  fairness::SeatResult prize(base::Millis last_turn_at, const SafeTime& safe) const;

 private:
  GameState(Opening opening, const fairness::GameProof& promise, const fairness::Statement& game_proof,
            const KeyRing& keys, fairness::CommittedRun run, std::vector<game::Explored> explored);

  base::SigningKey key_;
  std::string id_;
  game::SharedRules rules_;
  std::string server_seed_;
  PackedOpening statements_;
  std::string game_proof_hash_;
  base::Millis started_at_;
  fairness::CommittedRun run_;
  std::optional<SimulatedDeadline> simulated_;
  std::unique_ptr<ChainDeadline> deadline_;
  std::int64_t start_height_ = 0;
  std::int64_t stored_height_ = 0;        ///< Of the grace block.
  std::vector<game::Explored> explored_;  ///< By seat.
  std::vector<game::Standing> standings_;
};

}  // namespace fairdelve::server
