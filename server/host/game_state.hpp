#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fairness/committed_run.hpp"
#include "game/view.hpp"
#include "net/executor.hpp"
#include "server/chain/race.hpp"
#include "server/host/offer.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

struct GameEnding {
  game::Outcome outcome = game::Outcome::voided;
  base::Millis at = 0;
  std::string_view void_reason;
};

/// One solo game: what was promised, how it stands, and the messages that say so. It never waits, stores or
/// sends. Making one deals levels, which is too slow for an I/O thread.
class GameState {
 public:
  /// Deals every depth, reads the chain, if there is one, and the clock, and signs.
  static std::unique_ptr<GameState> open(SignedOffer offer, fairness::SeatEntry seat, const KeyRing& keys,
                                         const net::Executor& clock, const Chain* chain);
  /// Replays a stored game under its own rules. Throws, naming the cause, if it can't.
  static std::unique_ptr<GameState> restore(const StoredGame& stored, const KeyRing& keys);

  const std::string& id() const { return offer_.terms.game_id; }
  const std::string& player_id() const { return player_id_; }
  const game::SharedRules& rules() const { return offer_.terms.rules; }
  const game::Engine& engine() const { return run_.engine(); }
  const std::string& master_seed() const { return run_.master_seed(); }
  base::Millis started_at() const { return started_at_; }
  /// A real block's time is known only once it has landed.
  std::optional<base::Millis> block_lands_at() const;

  /// Null unless the rules follow a daemon.
  const Race* race() const { return race_.get(); }
  void rejoin(Chain& chain);
  /// Whether its race has a new grace block, which the next two then tell of.
  bool catch_up_with_chain(base::Millis clock_lead_ms) { return race_ && race_->catch_up(clock_lead_ms); }
  GraceBlockSeen race_to_store() const;
  std::string race_message() const;

  StartedGame to_store(const KeyRing& keys) const;
  /// `game_start` and `game_update`, and `game_race` if that has moved on.
  std::vector<std::string> start_messages(bool resumed) const;

  /// Throws LevelMismatch.
  void admit(fairness::DealtLevel level) { run_.admit(std::move(level)); }
  /// Returns `game_update`, and a `game_event` for each thing that happened.
  std::vector<std::string> play(game::Move move);

  /// Signs the result. It changes nothing, since the store may yet refuse it.
  FinishedGame conclude(const GameEnding& ending) const;

 private:
  GameState(SignedOffer offer, const fairness::GameProof& promise, fairness::Statement game_proof,
            base::SigningKey key, fairness::CommittedRun run, game::Explored explored);

  SignedOffer offer_;
  fairness::Statement game_proof_;
  base::SigningKey key_;
  std::string player_id_;
  base::Millis started_at_;
  fairness::CommittedRun run_;
  std::optional<base::Millis> simulated_block_at_;
  std::unique_ptr<Race> race_;
  std::int64_t start_height_ = 0;
  game::Explored explored_;
};

}  // namespace fairdelve::server
