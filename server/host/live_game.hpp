#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/connection.hpp"
#include "net/executor.hpp"
#include "server/host/game_state.hpp"
#include "server/host/pace.hpp"
#include "server/metrics/metrics.hpp"

namespace fairdelve::server {

class LiveGame;

/// What a game is handed.
struct GameServices {
  Store* store = nullptr;
  const KeyRing* keys = nullptr;
  net::Executor* home = nullptr;    ///< Where the game lives, and its clock.
  net::Executor* opener = nullptr;  ///< Where it is dealt and signed, so that a rush delays no descent.
  net::Executor* dealer = nullptr;  ///< Where each further level is dealt again.
  const Chain* chain = nullptr;
  Metrics* metrics = nullptr;
  std::atomic<int>* games_opening = nullptr;
  const std::atomic<bool>* server_is_stopping = nullptr;
  /// Called once the game is finished or refused, before its player hears of it.
  std::function<void(const LiveGame&)> on_end;
};

/// Runs one game in time. Each step is stored first, then applied, then told, and one is under way at a time,
/// so a refused write leaves nothing to undo. Any thread may call the public functions.
class LiveGame : public std::enable_shared_from_this<LiveGame> {
 public:
  enum class Stage : std::uint8_t {
    live,
    finished,
    refused,  ///< Its start couldn't be stored, so it never was.
  };

  LiveGame(GameServices services, std::string game_id, std::string player_id, const game::Rules& rules);

  /// One of these two comes first.
  void start(SignedOffer offer, Player player, std::string client_seed, std::weak_ptr<net::Connection> seat);
  void resume(std::shared_ptr<GameState> state, std::optional<base::Millis> last_accepted_at);

  /// Moves the seat to this connection, and shows it how the game stands.
  void attach(std::weak_ptr<net::Connection> seat);
  void submit(std::shared_ptr<net::Connection> sender, Command command);
  /// The chain has changed.
  void wake();

  const std::string& id() const { return id_; }
  const std::string& player_id() const { return player_id_; }
  Stage stage() const { return stage_; }

 private:
  using Stored = std::function<void(bool stored)>;

  void store_start(std::shared_ptr<GameState> state, Player player);
  void enqueue(net::Connection& sender, Command command);

  /// Does whatever is due, or sets the alarm for it.
  void advance();
  void store_race();
  void refuse_unplayable_moves();
  void begin(Command command, base::Millis accepted_at);
  void descend(game::Move move, base::Millis accepted_at, int depth);
  void store_move(game::Move move, base::Millis accepted_at);

  base::Millis time_limit() const;
  GameEnding ending_at(base::Millis limit) const;
  /// Tries to store the ending until it succeeds.
  void end(GameEnding ending);
  void store_ending(const GameEnding& ending, std::function<void()> on_refusal);
  void tell_last_word();
  void leave(Stage stage);

  void store(Batch batch, Stored then);
  void tell(std::string message);
  void refuse_all(const std::string& refusal);
  void wake_at(base::Millis time);
  base::Millis now() const { return services_.home->now() + clock_lead_ms_; }

  GameServices services_;
  const std::string id_;
  const std::string player_id_;
  std::atomic<Stage> stage_ = Stage::live;

  std::shared_ptr<GameState> state_;  ///< Null before the start and after the end.
  Pace pace_;
  bool is_busy_ = true;               ///< The store or the dealer has yet to answer.
  std::optional<GameEnding> ending_;  ///< Decided, but refused by the store so far.
  std::string last_word_;             ///< Also for a connection that takes the seat just too late.
  base::Millis watched_since_ = 0;    ///< When this server last began to take the game's moves.
  base::Millis clock_lead_ms_ = 0;    ///< Makes up for a system clock that went back during a restart.

  std::weak_ptr<net::Connection> seat_;
  bool seat_is_new_ = false;  ///< It hears nothing until it has been shown how the game stands.

  std::unique_ptr<net::Timer> alarm_;
  base::Millis alarm_at_ = 0;
};

}  // namespace fairdelve::server
