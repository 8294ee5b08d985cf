#include "server/store/sqlite/sqlite_tables.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/store/bet_tables.hpp"
#include "server/store/board_tables.hpp"
#include "server/store/dropped_tables.hpp"
#include "server/store/live_rows.hpp"
#include "server/store/meta.hpp"
#include "server/store/sqlite/name_order.hpp"
#include "server/store/sqlite/schema.hpp"

namespace fairdelve::server {
namespace {

constexpr std::size_t kTurnsBetweenTrims = 1024;
constexpr std::int64_t kLeastJournalTurnsPerGame = 256;
constexpr std::int64_t kMostJournalTurnsPerGame = 4096;
constexpr std::size_t kValuesPerTurn = 4;

// With OR FAIL, SQLite keeps no copy of the pages to undo the statement by. A failure ends the whole
// transaction.
std::string journal_insert(std::size_t turns) {
  return fmt::format("INSERT OR FAIL INTO journal VALUES {}",
                     fmt::join(std::vector<std::string_view>(turns, "(NULL, ?, ?, ?, ?)"), ", "));
}

}  // namespace

SqliteTables::SqliteTables(const std::filesystem::path& file)
    : file_(file), database_(file, sql::Sqlite::Writes::gathered) {
  prepare_schema(database_);
}

bool SqliteTables::is_backup() {
  return database_.number("SELECT count(*) FROM meta WHERE name = 'key_ring'") != 0;
}

void SqliteTables::take_name_order() {
  name_order::take(file_, [this](const std::string& player_id, bool is_hidden) {
    database_.transact([&] { hide_name(player_id, is_hidden, /*force=*/true); });
  });
}

std::vector<std::string> SqliteTables::list_hidden_players() {
  try {
    take_name_order();
  } catch (const StoreError& failure) {
    spdlog::debug("an order of hide-name has to wait: {}", failure.what());
  }
  return Tables::list_hidden_players();
}

void SqliteTables::list_dropped_games() {
  dropped_tables::give_positions(
      database_, "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'finished_games' RETURNING seq");
}

std::vector<StoredGame> SqliteTables::live_games() {
  static const std::string sql = with_live_game_columns("SELECT {} FROM live_games ORDER BY rowid");
  std::vector<StoredGame> games = games_in(*database_.query(sql.c_str()));
  add_turns(games, *database_.query(
                       "SELECT game_id, turn, moves, accepted_at FROM kept_turns ORDER BY game_id, turn"));
  add_turns(games,
            *database_.query("SELECT game_id, turn, moves, accepted_at FROM journal ORDER BY position"));
  const std::optional<ServedUntil> served = ServedUntil::read(meta::get(database_, "served_until"));
  for (StoredGame& game : games) game.served = served;
  add_timesheets(games, *database_.query("SELECT game_id, sheet, served FROM timesheets"));
  return games;
}

std::vector<std::size_t> SqliteTables::commit(std::span<const Batch> batches) {
  std::vector<std::size_t> left_out;
  database_.transact([&] {
    if (!has_committed_) copy_last_sign_of_life();
    journal_values_.clear();
    for (std::size_t i = 0; i < batches.size(); ++i) {
      if (!may_spend_bets_of(batches[i])) {
        left_out.push_back(i);
        continue;
      }
      for (const Write& write : batches[i]) std::visit([this](const auto& what) { apply(what); }, write);
    }
    append_to_journal();
    if (const ServedUntil* served = last_sign_of_life(batches)) {
      meta::set(database_, "served_until", served->text());
    }
    if (turns_since_trim_.size() >= kTurnsBetweenTrims) trim_journal();
  });
  has_committed_ = true;
  return left_out;
}

// The earlier server's sign is about to be overwritten, perhaps before every game has stored its timesheet.
// The sheets of games that have ended go now too, so that an ending takes no statement for them.
void SqliteTables::copy_last_sign_of_life() {
  database_.run("DELETE FROM timesheets WHERE game_id NOT IN (SELECT id FROM live_games)");
  database_.run(
      "INSERT INTO timesheets SELECT id, '', ?1 FROM live_games WHERE TRUE "
      "ON CONFLICT (game_id) DO UPDATE SET served = coalesce(served, ?1)",
      meta::get(database_, "served_until"));
}

// About as much as a game's start writes.
void SqliteTables::probe() {
  database_.run("INSERT OR REPLACE INTO meta VALUES ('probe', hex(randomblob(8192)))");
}

void SqliteTables::apply(const StartedGame& game) {
  if (!note_start(game)) return;
  const fairness::Statement game_proof = game.game_proof.value_or(fairness::Statement{});
  const fairness::Statement roster = game.roster.value_or(fairness::Statement{});
  database_.run("INSERT INTO live_games VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?)", game.game_id, game.offer.body,
                game.offer.signature, game_proof.body, game_proof.signature, game.encrypted_seed, roster.body,
                roster.signature);
}

void SqliteTables::apply(const PlayedTurn& turn) {
  journal_values_.insert(journal_values_.end(), {turn.game_id, turn.turn, turn.moves, turn.accepted_at});
  turns_since_trim_.push_back(turn.turn);
  // The id lies in its game, which another thread has run. SQLite reads it a little later.
  base::Footprint::prefetch(turn.game_id.data(), turn.game_id.size());
}

// Many rows to a statement, since a statement costs more than a row does.
void SqliteTables::append_to_journal() {
  static const std::array<std::pair<std::size_t, std::string>, 3> statements{
      {{32, journal_insert(32)}, {6, journal_insert(6)}, {1, journal_insert(1)}}};
  std::span<const sql::Value> rest = journal_values_;
  for (const auto& [turns, sql] : statements) {
    for (const std::size_t values = turns * kValuesPerTurn; rest.size() >= values;
         rest = rest.subspan(values)) {
      database_.execute(sql.c_str(), rest.first(values));
    }
  }
}

void SqliteTables::apply(const SharedResult& result) {
  const FinishedGame& game = *result;
  note_end(game);
  board_tables::enter(database_, database_.number("SELECT last_insert_rowid()"), game);
  bet_tables::add_to_totals(database_, game);
}

// Copying a turn out of the journal writes a whole page, so it keeps twice a game's length, and most end
// first. That length is four times the lower quartile of recent turn numbers, which a few long games don't
// move.
std::int64_t SqliteTables::journal_turns_per_game() {
  const auto quartile = turns_since_trim_.begin() + (std::ssize(turns_since_trim_) / 4);
  std::ranges::nth_element(turns_since_trim_, quartile);
  return std::clamp(std::int64_t{2} * 4 * *quartile, kLeastJournalTurnsPerGame, kMostJournalTurnsPerGame);
}

// It cuts up to twice what was added, so the journal shrinks after a rush and no one commit is held up.
void SqliteTables::trim_journal() {
  const std::int64_t oldest = database_.number("SELECT min(position) FROM journal");
  const std::int64_t newest = database_.number("SELECT max(position) FROM journal");
  const std::int64_t kept = database_.number("SELECT count(*) FROM live_games") * journal_turns_per_game();
  const std::int64_t cut = std::min(oldest + (2 * std::ssize(turns_since_trim_)), newest - kept);
  database_.run(
      "INSERT INTO kept_turns SELECT game_id, turn, moves, accepted_at FROM journal "
      "WHERE position < ? AND EXISTS (SELECT 1 FROM live_games WHERE id = game_id)",
      cut);
  database_.run("DELETE FROM journal WHERE position < ?", cut);
  turns_since_trim_.clear();
}

}  // namespace fairdelve::server
