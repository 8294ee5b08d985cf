#include "server/store/schema.hpp"

#include <array>

#include <fmt/core.h>

#include "server/store/store.hpp"

namespace fairdelve::server {
namespace {

constexpr std::int64_t kApplicationId = 0x66'64'6c'76;  // "fdlv"

/// Step N leads from version N to N + 1. A released step never changes.
constexpr std::array kMigrations{
    R"(
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE players (
  id TEXT PRIMARY KEY, name TEXT, last_game_id TEXT NOT NULL, ending_told INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE live_games (
  id TEXT NOT NULL UNIQUE,
  offer TEXT NOT NULL, offer_signature TEXT NOT NULL,
  game_proof TEXT NOT NULL, game_proof_signature TEXT NOT NULL,
  encrypted_seed TEXT NOT NULL,
  grace_block TEXT
);

-- No index: a commit appends to one page, however many games it holds turns of.
CREATE TABLE journal (
  position INTEGER PRIMARY KEY,
  game_id TEXT NOT NULL, turn INTEGER NOT NULL, moves TEXT NOT NULL, accepted_at INTEGER NOT NULL
);

-- Turns of games that were still live when the journal's old end was cut off.
CREATE TABLE kept_turns (
  game_id TEXT NOT NULL, turn INTEGER NOT NULL, moves TEXT NOT NULL, accepted_at INTEGER NOT NULL,
  PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;

CREATE TABLE finished_games (
  position INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, outcome TEXT NOT NULL, ended_at INTEGER NOT NULL,
  summary TEXT NOT NULL, proof TEXT NOT NULL
);

-- Past every cursor that an earlier store handed out, so that a reader who kept one misses nothing.
INSERT INTO sqlite_sequence VALUES ('finished_games', strftime('%s') * 1000000);
)",
};

}  // namespace

void prepare_schema(sqlite::Database& database) {
  const std::int64_t version = database.number("PRAGMA user_version");
  const bool is_new = version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && (database.number("PRAGMA application_id") != kApplicationId || version < 1)) {
    throw StoreError("it is another program's database");
  }
  if (version > std::ssize(kMigrations)) {
    throw StoreError(fmt::format("it has schema version {}, from a newer release; this one knows up to {}",
                                 version, kMigrations.size()));
  }

  if (sqlite::Query mode = database.query("PRAGMA journal_mode = WAL");
      !mode.next() || mode.text(0) != "wal") {
    throw StoreError("its file system doesn't support SQLite's write-ahead log");
  }
  database.run_script("PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY");
  for (std::int64_t step = version; step < std::ssize(kMigrations); ++step) {
    database.transact([&] {
      database.run_script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {};",
                                      kMigrations.at(step), kApplicationId, step + 1));
    });
  }
}

}  // namespace fairdelve::server
