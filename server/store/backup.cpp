#include "server/store/backup.hpp"

#include "server/store/schema.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {
namespace {

/// Far more than can end in a millisecond.
constexpr std::int64_t kPositionsPerMs = 1000;

std::string meta_value(sqlite::Database& database, const std::string& name) {
  sqlite::Query row = database.query("SELECT value FROM meta WHERE name = ?", name);
  return row.next() ? row.text(0) : "";
}

BackupContents checked_contents(sqlite::Database& database) {
  if (sqlite::Query verdict = database.query("PRAGMA integrity_check(1)");
      !verdict.next() || verdict.text(0) != "ok") {
    throw StoreError("it is damaged");
  }
  BackupContents contents{.key_ring_id = meta_value(database, "key_ring_id"),
                          .key_ring = meta_value(database, "key_ring"),
                          .finished_games = database.number("SELECT count(*) FROM finished_games")};
  return contents;
}

std::vector<std::string> live_games_in(sqlite::Database& database) {
  std::vector<std::string> games;
  sqlite::Query row = database.query(
      "SELECT id || ' of ' || (SELECT group_concat(value ->> 'playerId', ', ') "
      "FROM json_each(iif(roster = '', game_proof, roster), '$.seats')) FROM live_games");
  while (row.next()) games.push_back(row.text(0));
  return games;
}

}  // namespace

void copy_store(const std::filesystem::path& store, const std::filesystem::path& copy) {
  sqlite::Database(store).run("VACUUM INTO ?", std::filesystem::absolute(copy).string());
}

BackupContents make_into_backup(const std::filesystem::path& copy, const std::string& key_ring) {
  sqlite::Database database(copy);
  database.run("INSERT INTO meta VALUES ('key_ring', ?)", key_ring);
  return checked_contents(database);
}

BackupContents make_into_store(const std::filesystem::path& copy, base::Millis now) {
  sqlite::Database database(copy);
  prepare_schema(database);
  BackupContents contents = checked_contents(database);
  if (contents.key_ring.empty()) throw StoreError("it is no backup, since it holds no key ring");
  contents.live_games = live_games_in(database);
  database.run_script(
      "PRAGMA secure_delete = ON; DELETE FROM meta WHERE name = 'key_ring'; "
      "DELETE FROM live_games; DELETE FROM journal; DELETE FROM kept_turns; DELETE FROM sqlite_sequence");
  // Past every cursor that the lost store may have handed out, so that a reader misses no new ending.
  database.run("INSERT INTO sqlite_sequence VALUES ('finished_games', ?)", now * kPositionsPerMs);
  if (database.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) throw StoreError("it is in use");
  return contents;
}

}  // namespace fairdelve::server
