#include "server/store/postgres/moving.hpp"

#include <array>
#include <list>

#include <fmt/format.h>

#include "base/hash.hpp"

namespace fairdelve::server {
namespace {

struct MovedTable {
  const char* name;
  const char* columns;
  std::string_view types;        ///< For each column: text, integer, flag or bytes.
  const char* source = nullptr;  ///< In SQLite, unless that is the whole table.
};

constexpr std::array<MovedTable, 21> kMovedTables{{
    {"meta", "name, value", "tt",
     "meta WHERE name IN ('key_ring_id', 'checkpoint', 'cosigned', 'log_salt', 'bets_known_from', 'pause')"},
    {"players", "id, name, last_game_id, ending_told, name_hidden", "tttff"},
    {"live_games",
     "id, offer, offer_signature, game_proof, game_proof_signature, encrypted_seed, grace_block, roster, "
     "roster_signature",
     "ttttttttt", "live_games ORDER BY rowid"},
    {"kept_turns", "game_id, turn, moves, accepted_at", "titi",
     "(SELECT * FROM kept_turns UNION ALL SELECT game_id, turn, moves, accepted_at FROM journal) "
     "WHERE game_id IN (SELECT id FROM live_games)"},
    {"timesheets", "game_id, sheet, served", "ttt",
     "(SELECT id AS game_id, coalesce(sheet, '') AS sheet, "
     "coalesce(served, (SELECT value FROM meta WHERE name = 'served_until'), '') AS served "
     "FROM live_games LEFT JOIN timesheets ON game_id = id)"},
    {"finished_games", "position, id, outcome, ended_at, summary, proof", "ittitt"},
    {"dropped_games", "id, position, summary", "tit"},
    {"histories", "player_id, position", "ti"},
    {"rule_sets", "number, id, generator, mode, games, last_position, rules", "itttiit"},
    {"bests", "rule_set, board, day, player_id, demerit, entry, game_id, ended_at", "iiitiiti"},
    {"log_queue", "kind, subject, leaf, counts", "tttt", "log_queue ORDER BY number"},
    {"log_leaves", "position, kind, subject, leaf", "ittt"},
    {"log_tiles", "level, number, hashes", "iib"},
    {"log_counts", "name, total", "ti"},
    {"former_logs", "number, salt, checkpoint, cosigned", "ittt"},
    {"bets", "id, amount, currency, player_id, game_id, spent_at, payout", "tttttit"},
    {"bet_days", "day, currency, bets, stakes, payouts", "ititt"},
    {"incidents", "game_id, kind, at, seat, until", "ttiii"},
    {"bans", "player_id, note", "tt"},
    {"erased_names", "player_id, checksum", "tt"},
    {"orders", "at, kind, subject, note, address", "itttt"},
}};

/// One row, out of either database.
class MovedRow {
 public:
  MovedRow(const sql::Rows& row, std::string_view types) : texts_(types.size()), values_(types.size()) {
    for (int column = 0; column < std::ssize(types); ++column) {
      if (row.is_null(column)) continue;
      const bool is_number = types[column] == 'i' || types[column] == 'f';
      texts_[column] = is_number ? std::to_string(row.integer(column)) : row.text(column);
      values_[column] = std::string_view(texts_[column]);
      if (is_number) values_[column] = row.integer(column);
      if (types[column] == 'b') values_[column] = sql::Blob{texts_[column]};
    }
  }

  std::span<const sql::Value> values() const { return values_; }

  base::Bytes32 hash() const {
    std::string bytes;
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      bytes += fmt::format("{} {} {}", values_[i].index(), texts_[i].size(), texts_[i]);
    }
    return base::sha256(bytes);
  }

 private:
  std::vector<std::string> texts_;
  std::vector<sql::Value> values_;
};

/// Of rows in any order.
struct Checksum {
  friend bool operator==(const Checksum&, const Checksum&) = default;

  void add(const MovedRow& row) {
    ++rows;
    const base::Bytes32 hash = row.hash();
    for (std::size_t i = 0; i < sums.size(); ++i) sums.at(i) += hash.at(i);
  }

  std::int64_t rows = 0;
  std::array<std::uint64_t, sizeof(base::Bytes32)> sums{};
};

class Mover {
 public:
  Mover(sql::Database& sqlite, sql::Database& postgres) : sqlite_(sqlite), postgres_(postgres) {}

  Checksum copy(const MovedTable& table) {
    std::vector<std::string_view> marks;
    for (const char type : table.types) marks.emplace_back(type == 'f' ? "? != 0" : "?");
    const char* insert = kept(
        fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, table.columns, fmt::join(marks, ", ")));
    Checksum sum;
    const sql::Query rows = sqlite_.query(kept(fmt::format(
        "SELECT {} FROM {}", table.columns, table.source != nullptr ? table.source : table.name)));
    while (rows->next()) {
      const MovedRow row(*rows, table.types);
      postgres_.execute(insert, row.values());
      sum.add(row);
    }
    return sum;
  }

  Checksum read_back(const MovedTable& table) {
    postgres_.run_script(
        fmt::format("DECLARE {0}_copy CURSOR FOR SELECT {1} FROM {0}", table.name, table.columns));
    const char* fetch = kept(fmt::format("FETCH 500 FROM {}_copy", table.name));
    Checksum sum;
    for (std::int64_t before = -1; before < sum.rows;) {
      before = sum.rows;
      for (const sql::Query rows = postgres_.query(fetch); rows->next();) sum.add({*rows, table.types});
    }
    return sum;
  }

 private:
  /// A database knows a statement by its address, for as long as it is open.
  static const char* kept(std::string sql) {
    static std::list<std::string> statements;
    return statements.emplace_back(std::move(sql)).c_str();
  }

  sql::Database& sqlite_;
  sql::Database& postgres_;
};

}  // namespace

std::int64_t copy_into_postgres(sql::Database& sqlite, sql::Database& postgres) {
  Mover mover(sqlite, postgres);
  std::int64_t rows = 0;
  for (const MovedTable& table : kMovedTables) {
    const Checksum sent = mover.copy(table);
    if (mover.read_back(table) != sent) {
      throw StoreError(fmt::format("its copy of {} came back changed", table.name));
    }
    rows += sent.rows;
  }
  postgres.run("SELECT setval('positions', greatest(?, nextval('positions')))",
               sqlite.number("SELECT seq FROM sqlite_sequence WHERE name = 'finished_games'"));
  return rows;
}

}  // namespace fairdelve::server
