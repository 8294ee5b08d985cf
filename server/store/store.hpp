#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/time.hpp"
#include "fairness/statement.hpp"
#include "net/executor.hpp"

namespace fairdelve::server {

/// How long to leave a store that has refused before asking again.
inline constexpr base::Millis kStoreRetryMs = 500;

struct Player {
  std::string id;
  std::optional<std::string> name;
};

struct StartedGame {
  std::string game_id;
  fairness::Statement offer;
  fairness::Statement game_proof;
  std::string encrypted_seed;
};

/// Makes a game a player's latest.
struct SeatTaken {
  Player player;
  std::string game_id;
};

struct PlayedTurn {
  std::string game_id;
  int turn = 0;
  std::string moves;  ///< One letter for each seat.
  base::Millis accepted_at = 0;
};

/// A block landed within a game's grace time.
struct GraceBlockSeen {
  std::string game_id;
  std::string block_json;
};

/// Replaces the live game and its turns.
struct FinishedGame {
  std::string game_id;
  std::string outcome;
  base::Millis ended_at = 0;
  std::string proof_json;
  std::string summary_json;  ///< Its entry in the list of endings. A lookup leaves it empty.
};

/// The player has been sent this game's ending.
struct EndingTold {
  std::string player_id;
  std::string game_id;
};

using Write = std::variant<StartedGame, SeatTaken, PlayedTurn, GraceBlockSeen, FinishedGame, EndingTold>;
/// Stored whole or not at all.
using Batch = std::vector<Write>;

/// A live game, as a restart finds it.
struct StoredGame {
  StartedGame started;
  std::vector<std::string> moves;  ///< By seat. Empty before the first turn.
  std::optional<base::Millis> last_accepted_at;
  std::string grace_block_json;  ///< Empty if that is still its start block.
};

struct FoundGame {
  std::string game_id;
  std::optional<FinishedGame> finished;  ///< Nothing while it is live.
  bool ending_told = false;              ///< To the player by whom it was looked up.
};

struct ListedEnding {
  std::int64_t position = 0;  ///< Rises in the order of storing, with gaps.
  std::string summary_json;
};

struct Lookup {
  bool answered = false;  ///< False if the store failed or is too busy.
  std::optional<FoundGame> game;
  std::vector<ListedEnding> endings;
};

class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where games are kept. Any thread may call it, and no call waits for the disk: the answer is posted to
/// `reply_on`. A lookup sees every write that was asked for before it.
class Store {
 public:
  using WriteDone = std::function<void(bool stored)>;
  using LookupDone = std::function<void(Lookup)>;

  virtual ~Store() = default;

  /// What is reported stored survives a crash or a power cut. Any write may be refused.
  virtual void write(Batch batch, net::Executor& reply_on, WriteDone done) = 0;
  virtual void find_game(std::string game_id, net::Executor& reply_on, LookupDone done) = 0;
  virtual void find_last_game_of(std::string player_id, net::Executor& reply_on, LookupDone done) = 0;
  virtual void list_endings(std::int64_t after, int most, net::Executor& reply_on, LookupDone done) = 0;

  /// False from a refused write until one succeeds. The store keeps trying by itself.
  virtual bool is_healthy() const = 0;
  /// How long the oldest write that has yet to be committed has waited.
  virtual base::Millis longest_wait_ms() const = 0;
};

/// Nobody waits for it: if it is lost, the player is only told twice.
inline void note_ending_told(Store& store, EndingTold told, net::Executor& reply_on) {
  store.write({std::move(told)}, reply_on, [](bool /*stored*/) {});
}

}  // namespace fairdelve::server
