#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/signature.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

/// The store's SQL, as far as SQLite and PostgreSQL share it. Every call waits for the database, and throws
/// StoreError if that fails.
class Tables {
 public:
  virtual ~Tables() = default;

  bool has_games();
  /// Which key ring the stored games belong to. Empty for a new store.
  std::string key_ring_id();
  void set_key_ring_id(const std::string& id);
  /// Those that this server runs, oldest first.
  std::vector<StoredGame> live_games();

  /// One transaction, and so one sync, for all. Returns the places of those that it had to leave out.
  virtual std::vector<std::size_t> commit(std::span<const Batch> batches) = 0;
  /// Writes something, to learn whether the database is back.
  virtual void probe() = 0;
  /// How long it may go without a commit or a probe, if that matters.
  virtual std::optional<base::Millis> longest_silence_ms() const { return std::nullopt; }

  void sign_log_with(const base::SigningKey& key) { log_key_ = key; }
  /// The same, and it puts all that is queued under a checkpoint.
  void keep_log(const base::SigningKey& key);
  /// Puts what is queued under a checkpoint, or the first few thousand leaves of it.
  void extend_log();
  /// Whether whoever commits must see to that too.
  virtual bool has_leaves_to_place() const { return log_key_ && has_queued_leaves_; }

  Lookup look_up(const Question& question);
  std::optional<FoundGame> find_game(const std::string& game_id);
  /// Within a transaction. False if there is no such player. With `force`, there then is.
  bool hide_name(const std::string& player_id, bool is_hidden, bool force);

  virtual sql::Database& database() = 0;

 protected:
  virtual std::vector<StoredGame> read_live_games() = 0;
  /// Within a transaction, keeps everyone else from extending the log.
  virtual void lock_log() {}
  virtual std::optional<Node> owner_of(const std::string& /*game_id*/) { return std::nullopt; }
  virtual std::vector<LiveListing> list_live(const ask::LiveGames& /*question*/) { return {}; }

  /// From rows that begin with the columns of SQLite's `live_games`. They have no turns yet.
  std::vector<StoredGame> games_in(sql::Rows& rows);
  /// From rows of `game_id, turn, moves, accepted_at`, each game's in order. Other games' are passed over.
  static void add_turns(std::vector<StoredGame>& games, sql::Rows& rows);
  std::optional<Player> find_player(const std::string& player_id);

  // What each write does in either database. The rest is the subclass's.
  /// Returns whether the game is new, and so has yet to be inserted.
  bool note_start(const StartedGame& game);
  void note_end(const FinishedGame& game);
  void apply(const SeatTaken& seat);
  void apply(const GraceBlockSeen& seen);
  void apply(const EndingTold& told);

 private:
  void find(Lookup& found, const ask::Game& asked);
  void find(Lookup& found, const ask::LastGameOf& asked);
  std::optional<LogExcerpt> find_in_log(const std::string& game_id);
  std::optional<FinishedGame> find_finished(const std::string& game_id);
  std::vector<StoredSeat> seats_of_live(const StartedGame& game);
  std::vector<ListedEnding> list_endings(const ask::Endings& question);
  std::vector<std::string> list_hidden_players();

  std::optional<base::SigningKey> log_key_;
  bool has_queued_leaves_ = false;
};

/// From a row that begins with the columns of SQLite's `live_games`.
StartedGame started_game_in(const sql::Rows& row);
/// In the order of their seats. None if its statements are damaged.
std::vector<std::string> player_ids_of(const StartedGame& game);

}  // namespace fairdelve::server
