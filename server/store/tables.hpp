#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/keys/key_ring.hpp"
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
  /// Those that this server runs, oldest first, be they damaged or not.
  virtual std::vector<StoredGame> live_games() = 0;

  /// One transaction, and so one sync, for all. Returns the places of those that it had to leave out.
  virtual std::vector<std::size_t> commit(std::span<const Batch> batches) = 0;
  /// Writes something, to learn whether the database is back.
  virtual void probe() = 0;
  /// How long it may go without a commit or a probe, if that matters.
  virtual std::optional<base::Millis> longest_silence_ms() const { return std::nullopt; }

  void sign_log_with(const LogIdentity& log) { log_ = log; }
  /// Tells the ring which logs there are, signs with the last from now on, and puts all that is queued under
  /// a checkpoint.
  void keep_log(KeyRing& keys);
  /// Puts what is queued under a checkpoint, or the first few thousand leaves of it.
  void extend_log();
  /// Whether whoever commits must see to that too.
  virtual bool has_leaves_to_place() const { return log_ && has_queued_leaves_; }

  /// Returns only once a failover can no longer take back anything that was read.
  void read(const Reading& reading);
  template <class Question>
  Question::Answer look_up(const Question& question) {
    typename Question::Answer answer;
    read([&](Tables& tables) { answer = question.answer_from(tables); });
    return answer;
  }

  // What the questions are answered from.
  std::optional<FoundGame> find_game(const std::string& game_id);
  std::optional<Player> find_player(const std::string& player_id);
  virtual std::vector<std::string> list_hidden_players();
  virtual std::vector<LiveListing> list_live(const ask::LiveGames& /*question*/) { return {}; }
  virtual std::vector<std::string> list_rolls() { return {}; }

  /// Within a transaction. False if there is no such player. With `force`, there then is.
  bool hide_name(const std::string& player_id, bool is_hidden, bool force);

  virtual sql::Database& database() = 0;

 protected:
  /// Returns once all that has been read so far is sure to outlive a failover.
  virtual void await_replication() {}
  /// Within a transaction, enters them in the list of endings, unless a later one does that.
  virtual void list_dropped_games() {}
  /// Within a transaction, keeps everyone else from extending the log.
  virtual void lock_log() {}
  /// Within a transaction, keeps everyone else from spending it. False if another is at it.
  virtual bool lock_bet(const std::string& /*bet_id*/) { return true; }
  virtual std::optional<Node> owner_of(const std::string& /*game_id*/) { return std::nullopt; }

  /// From rows that begin with the columns of `with_live_game_columns`. They have no turns yet.
  std::vector<StoredGame> games_in(sql::Rows& rows);
  /// From rows of `game_id, turn, moves, accepted_at`, each game's in order. Other games' are passed over.
  static void add_turns(std::vector<StoredGame>& games, sql::Rows& rows);
  /// From rows of `game_id, sheet, served`. A game keeps the sign of life that it has if the row holds none.
  static void add_timesheets(std::vector<StoredGame>& games, sql::Rows& rows);

  /// Each replaces the one before, and just after an outage every write has one. Null if there is none.
  static const ServedUntil* last_sign_of_life(std::span<const Batch> batches);
  /// Whether every bet that the batch spends is still unused.
  bool may_spend_bets_of(const Batch& batch);

  // What each write does in either database. The rest is the subclass's.
  /// Returns whether the game is new, and so has yet to be inserted.
  bool note_start(const StartedGame& game);
  void note_end(const FinishedGame& game);
  void apply(const SeatTaken& seat);
  void apply(const GraceBlockSeen& seen);
  void apply(const TimesheetChanged& changed);
  void apply(const EndingTold& told);
  void apply(const Renamed& renamed);
  void apply(const DroppedGame& game);
  void apply(const SpentBet& spent);
  void apply(const Incident& incident);
  void apply(const Order& order);
  void apply(const Cosigned& cosigned);
  void apply(const ServedUntil& /*only the commit's last is stored*/) {}

 private:
  std::optional<FinishedGame> find_finished(const std::string& game_id);
  void add_seats(StoredGame& game);

  std::optional<LogIdentity> log_;
  bool has_queued_leaves_ = false;
};

}  // namespace fairdelve::server
