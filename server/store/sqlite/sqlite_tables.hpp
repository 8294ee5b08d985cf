#pragma once

#include <filesystem>

#include "base/sql/sqlite.hpp"
#include "server/store/tables.hpp"

namespace fairdelve::server {

/// The store of a lone server.
class SqliteTables final : public Tables {
 public:
  explicit SqliteTables(const std::filesystem::path& file);

  bool is_backup();
  /// Carries out what `hide-name` has asked for, if anything.
  void take_name_order();

  std::vector<StoredGame> live_games() override;
  std::vector<std::size_t> commit(std::span<const Batch> batches) override;
  void probe() override;
  std::vector<std::string> list_hidden_players() override;

  sql::Database& database() override { return database_; }

 protected:
  void list_dropped_games() override;

 private:
  using Tables::apply;
  void apply(const StartedGame& game);
  void apply(const PlayedTurn& turn);
  void apply(const Roll& /*a lone server knows its own*/) {}
  void apply(const SharedResult& result);
  void copy_last_sign_of_life();
  void append_to_journal();
  std::int64_t journal_turns_per_game();
  void trim_journal();

  std::filesystem::path file_;
  sql::Sqlite database_;
  bool has_committed_ = false;
  std::vector<sql::Value> journal_values_;  ///< Of the commit under way.
  std::vector<int> turns_since_trim_;       ///< Their numbers.
};

}  // namespace fairdelve::server
