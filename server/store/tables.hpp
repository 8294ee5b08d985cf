#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/sql/sqlite.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

/// The store's SQL. Every call waits for the disk, and throws StoreError if it fails.
class Tables {
 public:
  explicit Tables(const std::filesystem::path& file);

  bool has_games();
  bool is_backup();
  /// Which key ring the stored games belong to. Empty for a new store.
  std::string key_ring_id();
  void set_key_ring_id(const std::string& id);
  /// Oldest first.
  std::vector<StoredGame> live_games();

  /// One transaction, and so one sync, for all.
  void commit(std::span<const Batch> batches);
  /// Puts all that is queued under a checkpoint, and signs with this key from now on.
  void keep_log(const base::SigningKey& key);
  /// Puts what is queued under a checkpoint, or the first few thousand leaves of it.
  void extend_log();
  bool has_queued_leaves() const { return log_key_ && has_queued_leaves_; }
  /// Writes about as much as a game's start does, to learn whether the disk is back.
  void probe();

  Lookup look_up(const Question& question);
  std::optional<FoundGame> find_game(const std::string& game_id);

 private:
  std::optional<LogExcerpt> find_in_log(const std::string& game_id);
  std::vector<StoredSeat> seats_of_live(const StartedGame& game);
  std::optional<Player> find_player(const std::string& player_id);
  std::optional<FoundGame> find_last_game_of(const std::string& player_id);
  std::vector<ListedEnding> list_endings(const ask::Endings& question);
  std::vector<std::string> list_hidden_players();

  void apply(const StartedGame& game);
  void apply(const SeatTaken& seat);
  void apply(const PlayedTurn& turn);
  void apply(const GraceBlockSeen& seen);
  void apply(const FinishedGame& game);
  void apply(const EndingTold& told);
  void trim_journal();

  sql::Sqlite database_;
  int turns_since_trim_ = 0;
  std::optional<base::SigningKey> log_key_;
  bool has_queued_leaves_ = false;
};

}  // namespace fairdelve::server
