#include "server/store/schema.hpp"

#include <array>

#include <fmt/core.h>

#include "server/store/board_tables.hpp"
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
    R"(
-- Each is empty where there is none, and so is game_proof until a sealed game starts.
ALTER TABLE live_games ADD roster TEXT NOT NULL DEFAULT '';
ALTER TABLE live_games ADD roster_signature TEXT NOT NULL DEFAULT '';

ALTER TABLE players ADD name_hidden INTEGER NOT NULL DEFAULT 0;
CREATE INDEX hidden_names ON players (id) WHERE name_hidden;
CREATE VIEW shown_players AS SELECT id, iif(name_hidden, NULL, name) AS name FROM players;

CREATE TABLE histories (
  player_id TEXT NOT NULL, position INTEGER NOT NULL, PRIMARY KEY (player_id, position)
) WITHOUT ROWID;

CREATE TABLE rule_sets (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE, generator TEXT NOT NULL, mode TEXT,
  games INTEGER NOT NULL, last_position INTEGER NOT NULL, rules TEXT NOT NULL
);

-- day is -1 for all time. entry is 8 * the game's position + the seat.
CREATE TABLE bests (
  rule_set INTEGER NOT NULL, board INTEGER NOT NULL, day INTEGER NOT NULL, player_id TEXT NOT NULL,
  demerit INTEGER NOT NULL, entry INTEGER NOT NULL, game_id TEXT NOT NULL, ended_at INTEGER NOT NULL,
  PRIMARY KEY (rule_set, board, day, player_id)
) WITHOUT ROWID;
-- It holds whole rows, so that a page reads nothing from among the proofs.
CREATE INDEX bests_in_order ON bests (rule_set, board, day, demerit, entry, game_id, ended_at);
)",
};
constexpr std::int64_t kFirstVersionWithBoards = 2;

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
  if (has_current_schema(database)) return;
  // Tables are filled by today's code, and so only once they have today's form.
  database.transact([&] {
    for (std::int64_t step = version; step < std::ssize(kMigrations); ++step) {
      database.run_script(kMigrations.at(step));
    }
    if (version < kFirstVersionWithBoards) board_tables::enter_all(database);
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId,
                                    kMigrations.size()));
  });
}

bool has_current_schema(sqlite::Database& database) {
  return database.number("PRAGMA application_id") == kApplicationId &&
         database.number("PRAGMA user_version") == std::ssize(kMigrations);
}

}  // namespace fairdelve::server
