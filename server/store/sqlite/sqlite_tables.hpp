#pragma once

#include <filesystem>

#include "base/sql/sqlite.hpp"
#include "server/store/tables.hpp"

namespace fairdelve::server {

/// The store of a lone server.
class SqliteTables final : public Tables {
 public:
  enum class Older : bool { migrate, refuse };

  explicit SqliteTables(const std::filesystem::path& file, Older older = Older::migrate);

  bool is_backup();
  /// Whether PostgreSQL has taken its place.
  bool has_moved();
  void set_moved();

  std::vector<std::size_t> commit(std::span<const Batch> batches) override;
  void probe() override;

  sql::Database& database() override { return database_; }

 protected:
  std::vector<StoredGame> read_live_games() override;

 private:
  using Tables::apply;
  void apply(const StartedGame& game);
  void apply(const PlayedTurn& turn);
  void apply(const FinishedGame& game);
  std::int64_t journal_turns_per_game();
  void trim_journal();

  sql::Sqlite database_;
  int turns_since_trim_ = 0;
};

}  // namespace fairdelve::server
