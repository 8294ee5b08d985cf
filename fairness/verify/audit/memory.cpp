#include "fairness/verify/audit/memory.hpp"

#include <fmt/core.h>

namespace fairdelve::fairness::audit {
namespace {

using base::sql::Query;

constexpr std::int64_t kAuditApplicationId = 0x66'64'61'75;  // "fdau"
constexpr std::int64_t kAuditVersion = 1;

constexpr const char* kAuditSchema = R"(
CREATE TABLE bookmark (address TEXT, log_key TEXT, vouchers TEXT, checkpoint TEXT, audited INTEGER);
INSERT INTO bookmark VALUES ('', '', '', '', 0);

CREATE TABLE open_games (
  id TEXT PRIMARY KEY, roster_index INTEGER, roster TEXT, game_proof_index INTEGER, game_proof TEXT,
  ended_by INTEGER
);
CREATE TABLE ended_games (id TEXT PRIMARY KEY, ended_by INTEGER) WITHOUT ROWID;

CREATE TABLE terms (subject TEXT PRIMARY KEY, rules TEXT);
CREATE TABLE counts (name TEXT PRIMARY KEY, total INTEGER) WITHOUT ROWID;
CREATE TABLE findings (kind TEXT, name TEXT, json TEXT, UNIQUE (kind, name));
)";

LoggedGame open_game_in(const base::sql::Rows& row) {
  return {row.text(0),
          {row.integer(1), row.text(2)},
          {row.integer(3), row.text(4)},
          row.is_null(5) ? std::nullopt : std::optional(row.integer(5))};
}

}  // namespace

Memory::Memory(const std::filesystem::path& file) : database_(file) {
  database_.run_script("PRAGMA locking_mode = EXCLUSIVE");
  const bool is_new = database_.number("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && database_.number("PRAGMA application_id") != kAuditApplicationId) {
    throw base::sql::Error("it is no audit's state");
  }
  if (database_.number("PRAGMA user_version") > kAuditVersion) {
    throw base::sql::Error("it is from a newer release");
  }
  // A power cut may cost the last few steps, which are then taken again.
  database_.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512");
  database_.transact([&] {
    if (!is_new) return;
    database_.run_script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", kAuditSchema,
                                     kAuditApplicationId, kAuditVersion));
  });
}

Bookmark Memory::bookmark() {
  const Query row = database_.query("SELECT * FROM bookmark");
  if (!row->next()) throw base::sql::Error("it is damaged");
  return {row->text(0), row->text(1), row->text(2), row->text(3), row->integer(4)};
}

void Memory::keep(const Bookmark& bookmark) {
  database_.run("UPDATE bookmark SET address = ?, log_key = ?, vouchers = ?, checkpoint = ?, audited = ?",
                bookmark.address, bookmark.log_key, bookmark.vouchers_json, bookmark.checkpoint,
                bookmark.audited);
}

LoggedGame Memory::game(const std::string& id) {
  if (const Query row = database_.query("SELECT * FROM open_games WHERE id = ?", id); row->next()) {
    return open_game_in(*row);
  }
  const Query row = database_.query("SELECT ended_by FROM ended_games WHERE id = ?", id);
  if (!row->next()) return {id};
  return {.id = id, .ended_by = row->integer(0), .is_settled = true};
}

void Memory::keep(const LoggedGame& game) {
  if (game.is_settled) {
    database_.run("DELETE FROM open_games WHERE id = ?", game.id);
    database_.run("INSERT INTO ended_games VALUES (?, ?)", game.id, game.ended_by);
    return;
  }
  database_.run("INSERT OR REPLACE INTO open_games VALUES (?, ?, ?, ?, ?, ?)", game.id, game.roster.index,
                game.roster.hash, game.game_proof.index, game.game_proof.hash, game.ended_by);
}

std::int64_t Memory::count_unsettled_games() {
  return database_.number("SELECT count(*) FROM open_games");
}

std::optional<LoggedGame> Memory::unsettled_game_after(const std::optional<std::string>& id) {
  const Query row = id ? database_.query("SELECT * FROM open_games WHERE id > ? ORDER BY id LIMIT 1", id)
                       : database_.query("SELECT * FROM open_games ORDER BY id LIMIT 1");
  return row->next() ? std::optional(open_game_in(*row)) : std::nullopt;
}

std::vector<std::string> Memory::pick_settled_games(std::int64_t before, int most) {
  std::vector<std::string> ids;
  for (const Query row = database_.query(
           "SELECT id FROM ended_games WHERE ended_by < ? ORDER BY random() LIMIT ?", before, most);
       row->next();) {
    ids.push_back(row->text(0));
  }
  return ids;
}

void Memory::forget_games() {
  database_.transact([this] {
    database_.run_script(
        "DELETE FROM open_games; DELETE FROM ended_games; DELETE FROM terms; DELETE FROM counts; "
        "UPDATE bookmark SET audited = 0");
  });
}

void Memory::keep_term(const std::string& subject) {
  database_.run("INSERT OR IGNORE INTO terms VALUES (?, '')", subject);
}

bool Memory::has_term(const std::string& subject) {
  return database_.number("SELECT count(*) FROM terms WHERE subject = ?", subject) > 0;
}

void Memory::keep_rules(const std::string& id, const base::JsonField& rules) {
  if (database_.number("SELECT count(*) FROM terms WHERE subject = ? AND rules = ''", id) > 0) {
    database_.run("UPDATE terms SET rules = ? WHERE subject = ?", rules.dump(), id);
  }
}

std::string Memory::rules(const std::string& id) {
  return database_.text("SELECT rules FROM terms WHERE subject = ?", id);
}

void Memory::add(const Counts& counts) {
  for (const auto& [name, count] : counts) {
    database_.run("INSERT INTO counts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET total = total + ?2", name,
                  count);
  }
}

Counts Memory::counts() {
  return counts_from("SELECT * FROM counts");
}

void Memory::keep_finding(std::string_view kind, const std::string& name, const std::string& json) {
  database_.run("INSERT OR IGNORE INTO findings VALUES (?, ?, ?)", kind, name, json);
}

std::vector<std::string> Memory::findings() {
  std::vector<std::string> whole;
  for (const Query row = database_.query("SELECT json FROM findings WHERE json != '' ORDER BY rowid");
       row->next();) {
    whole.push_back(row->text(0));
  }
  return whole;
}

Counts Memory::findings_by_kind() {
  return counts_from("SELECT kind, count(*) FROM findings GROUP BY kind");
}

Counts Memory::counts_from(const char* sql) {
  Counts counts;
  for (const Query row = database_.query(sql); row->next();) counts[row->text(0)] = row->integer(1);
  return counts;
}

}  // namespace fairdelve::fairness::audit
