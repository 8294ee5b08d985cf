#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "base/footprint.hpp"
#include "base/time.hpp"
#include "fairness/statement.hpp"
#include "net/core/executor.hpp"
#include "server/store/questions.hpp"
#include "server/store/time_records.hpp"

namespace fairdelve::server {

/// How long to leave a store that has refused before asking again.
inline constexpr base::Millis kStoreRetryMs = 500;
/// What a player is told meanwhile.
inline constexpr std::string_view kNotStored = "The server can't store anything just now.";

/// A sealed game is written twice: with its roster, and again once it has its gameProof.
struct StartedGame {
  std::string game_id;
  fairness::Statement offer;
  std::optional<fairness::Statement> game_proof;
  std::string encrypted_seed;
  std::optional<fairness::Statement> roster;
};

/// Makes a game a player's latest.
struct SeatTaken {
  Player player;
  std::string game_id;
};

inline constexpr char kNoMove = '-';

struct PlayedTurn {
  std::string_view game_id;  ///< It is not copied, and so must last until the write is answered.
  int turn = 0;
  std::string moves;  ///< One letter for each seat, or kNoMove for one that is out.
  base::Millis accepted_at = 0;
};

/// A block landed within a game's grace time.
struct GraceBlockSeen {
  std::string game_id;
  std::string block_json;
};

struct TimesheetChanged {
  std::string game_id;
  Timesheet sheet;
};

/// It is far larger than the other writes, and every waiting turn takes the room of the largest.
using SharedResult = std::shared_ptr<const FinishedGame>;

/// The player has been sent this game's ending, or has left the match and wants none.
struct EndingTold {
  std::string player_id;
  std::string game_id;
};

/// It changes nothing for one who has begun no game.
struct Renamed {
  Player player;
};

/// A live game that can never go on. It gets no result.
struct DroppedGame {
  std::string game_id;
};

/// Uses a bet up. Its whole batch is refused if the bet is used up already, or is from before a restore.
struct SpentBet {
  fairness::Bet bet;
  std::string player_id;
  std::optional<std::string> game_id;  ///< Nothing if the operator cancels it.
  base::Millis issued_at = 0;
  base::Millis at = 0;
};

/// Who is connected to this node of a cluster.
struct Roll {
  std::string json;
};

/// A checkpoint with the cosignatures of a quorum.
struct Cosigned {
  std::string checkpoint;
};

using Write =
    std::variant<ServedUntil, StartedGame, SeatTaken, PlayedTurn, GraceBlockSeen, TimesheetChanged,
                 SharedResult, EndingTold, Renamed, DroppedGame, SpentBet, Incident, Order, Roll, Cosigned>;
/// Stored whole or not at all. A batch of one turn needs no allocation.
using Batch = boost::container::small_vector<Write, 1>;

struct StoredSeat {
  Player player;
  bool has_left = false;
};

/// A live game, as a restart finds it.
struct StoredGame {
  StartedGame started;
  std::vector<std::string> moves;  ///< By seat. Empty before the first turn.
  std::optional<base::Millis> last_accepted_at;
  std::string grace_block_json;  ///< Empty if that is still its start block.
  std::vector<StoredSeat> seats;
  std::optional<Timesheet> timesheet;
  /// Of the server that stored the timesheet, or else began the game, if it has given one.
  std::optional<ServedUntil> served;
  bool lacks_a_turn = false;
  bool lacks_a_player = false;
};

using StoreError = sql::Error;
using Reading = std::function<void(Tables&)>;

/// Where games are kept. Any thread may call it, and no call waits for the disk: the answer is posted to
/// `reply_on`. A lookup sees every write that was asked for before it. In a cluster, lists of endings follow
/// a moment later.
class Store {
 public:
  using Done = std::function<void(bool succeeded)>;

  virtual ~Store() = default;

  /// What is reported stored survives a crash or a power cut. Any write may be refused. `footprint` is what
  /// `done` will touch. It is read on `reply_on`, and must last until then.
  virtual void write(Batch batch, net::Executor& reply_on, Done done, const base::Footprint* footprint) = 0;
  void write(Batch batch, net::Executor& reply_on, Done done) {
    write(std::move(batch), reply_on, std::move(done), nullptr);
  }
  /// Runs `reading` where the tables are. An empty one only waits for the writes before it.
  virtual void read(Reading reading, net::Executor& reply_on, Done done) = 0;

  /// `then` gets the answer, or nothing if the store has failed or is too busy.
  template <class Question>
  void look_up(Question question, net::Executor& reply_on,
               std::function<void(std::optional<typename Question::Answer>)> then) {
    const auto answer = std::make_shared<typename Question::Answer>();
    read([question = std::move(question), answer](Tables& tables) { *answer = question.answer_from(tables); },
         reply_on,
         [answer, then = std::move(then)](bool succeeded) {
           then(succeeded ? std::optional(std::move(*answer)) : std::nullopt);
         });
  }

  /// False from a refused write until one succeeds. The store keeps trying by itself.
  virtual bool is_healthy() const = 0;
  /// How long the oldest write that has yet to be committed has waited.
  virtual base::Millis longest_wait_ms() const = 0;
  /// How long the oldest entry of the log that is under no checkpoint yet has waited.
  virtual base::Millis log_lag_ms() const { return 0; }

  /// Serves what it has been asked so far, and nothing later.
  virtual void stop() = 0;
};

/// Nobody waits for it: if it is lost, the player is only told twice.
inline void note_ending_told(Store& store, EndingTold told, net::Executor& reply_on) {
  store.write({std::move(told)}, reply_on, [](bool /*stored*/) {});
}

}  // namespace fairdelve::server
