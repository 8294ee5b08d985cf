#include "server/store/sqlite/schema.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace fairdelve::server {
namespace {

constexpr std::int64_t kApplicationId = 0x66'64'6c'76;  // "fdlv"

/// No earlier one was ever released.
constexpr std::int64_t kFirstVersion = 3;

/// The first step makes that version, and each further one leads to the next. A released step never changes.
constexpr std::array kMigrations{R"(
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE players (
  id TEXT PRIMARY KEY, name TEXT, last_game_id TEXT NOT NULL, ending_told INTEGER NOT NULL,
  name_hidden INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX hidden_names ON players (id) WHERE name_hidden;
CREATE VIEW shown_players AS SELECT id, iif(name_hidden, NULL, name) AS name FROM players;

-- A statement that the game lacks is empty: the roster of an unsealed game, or game_proof until a sealed one starts.
CREATE TABLE live_games (
  id TEXT NOT NULL UNIQUE,
  offer TEXT NOT NULL, offer_signature TEXT NOT NULL,
  game_proof TEXT NOT NULL, game_proof_signature TEXT NOT NULL,
  encrypted_seed TEXT NOT NULL,
  grace_block TEXT,
  roster TEXT NOT NULL DEFAULT '', roster_signature TEXT NOT NULL DEFAULT ''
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

-- Leaves that have yet to get their place. counts is what each adds to log_counts, in JSON.
CREATE TABLE log_queue (
  number INTEGER PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, leaf TEXT NOT NULL, counts TEXT NOT NULL
);

-- subject is the id of a game or of a rule set, or a key.
CREATE TABLE log_leaves (
  position INTEGER PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, leaf TEXT NOT NULL
);
CREATE INDEX log_subjects ON log_leaves (subject);

CREATE TABLE log_tiles (
  level INTEGER NOT NULL, number INTEGER NOT NULL, hashes BLOB NOT NULL, PRIMARY KEY (level, number)
);

CREATE TABLE log_counts (name TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID;
)"};
constexpr std::int64_t kVersion = kFirstVersion + std::ssize(kMigrations) - 1;

/// What an older release can do without takes no new version, so that it can still open the file.
constexpr const char* kAdditions = R"(
-- position is drawn from the same sequence as that of finished_games.
CREATE TABLE IF NOT EXISTS dropped_games (id TEXT PRIMARY KEY, position INTEGER UNIQUE, summary TEXT NOT NULL);

-- A live game's Timesheet. served is a copy of the last ServedUntil of the server that wrote it, or began the game.
-- It is made once that server is gone, and stays until another has written the sheet anew.
CREATE TABLE IF NOT EXISTS timesheets (game_id TEXT PRIMARY KEY, sheet TEXT NOT NULL, served TEXT);

-- A bet without a game was cancelled. Amounts are text, since they may have 30 digits.
CREATE TABLE IF NOT EXISTS bets (
  id TEXT PRIMARY KEY, amount TEXT NOT NULL, currency TEXT NOT NULL, player_id TEXT NOT NULL,
  game_id TEXT, spent_at INTEGER NOT NULL, payout TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS bets_by_game ON bets (game_id);
CREATE INDEX IF NOT EXISTS bets_by_player ON bets (player_id, spent_at);
CREATE TABLE IF NOT EXISTS bet_days (
  day INTEGER NOT NULL, currency TEXT NOT NULL, bets INTEGER NOT NULL, stakes TEXT NOT NULL, payouts TEXT NOT NULL,
  PRIMARY KEY (day, currency)
) WITHOUT ROWID;

-- An outage has seat -1, and nothing else has an until.
CREATE TABLE IF NOT EXISTS incidents (
  game_id TEXT NOT NULL, kind TEXT NOT NULL, at INTEGER NOT NULL, seat INTEGER NOT NULL, until INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS incidents_by_game ON incidents (game_id);

CREATE TABLE IF NOT EXISTS bans (player_id TEXT PRIMARY KEY, note TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS orders (
  at INTEGER NOT NULL, kind TEXT NOT NULL, subject TEXT NOT NULL, note TEXT NOT NULL, address TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS orders_in_order ON orders (at);
CREATE TABLE IF NOT EXISTS erased_names (player_id TEXT, checksum TEXT, PRIMARY KEY (player_id, checksum)) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS former_logs (
  number INTEGER PRIMARY KEY, salt TEXT NOT NULL, checkpoint TEXT NOT NULL, cosigned TEXT NOT NULL
);
)";
/// The write-ahead log grows for as long as someone reads, as a backup does. Afterwards it is cut to this,
/// which is twice what it reaches otherwise.
constexpr std::int64_t kMostIdleWalBytes = std::int64_t{8} << 20;

/// From version 0 for a new file.
void migrate_from(std::int64_t version, sql::Database& database) {
  database.transact([&] {
    for (std::int64_t next = std::max(version + 1, kFirstVersion); next <= kVersion; ++next) {
      database.run_script(kMigrations.at(next - kFirstVersion));
    }
    database.run_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kVersion));
  });
}

}  // namespace

void prepare_schema(sql::Database& database) {
  const std::int64_t version = database.number("PRAGMA user_version");
  const bool is_new = version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && database.number("PRAGMA application_id") != kApplicationId) {
    throw StoreError("it is another program's database");
  }
  if (!is_new && version < kFirstVersion) {
    throw StoreError(
        fmt::format("it has schema version {}, which is from before the first release", version));
  }
  if (version > kVersion) {
    throw StoreError(fmt::format("it has schema version {}, from a newer release; this one knows up to {}",
                                 version, kVersion));
  }

  if (database.text("PRAGMA journal_mode = WAL") != "wal") {
    throw StoreError("its file system doesn't support SQLite's write-ahead log");
  }
  database.run_script("PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY");
  database.run_script(fmt::format("PRAGMA journal_size_limit = {}", kMostIdleWalBytes));
  if (!has_current_schema(database)) migrate_from(version, database);
  database.run_script(fmt::format("BEGIN DEFERRED; {} COMMIT", kAdditions));
}

bool has_current_schema(sql::Database& database) {
  return database.number("PRAGMA application_id") == kApplicationId &&
         database.number("PRAGMA user_version") == kVersion;
}

}  // namespace fairdelve::server
