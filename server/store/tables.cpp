#include "server/store/tables.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "server/store/schema.hpp"

namespace fairdelve::server {
namespace {

constexpr int kTurnsBetweenTrims = 1024;
/// The journal keeps this many turns for each live game. Most games end sooner, and so are never copied.
constexpr int kJournalTurnsPerGame = 256;

void add_turn(StoredGame& game, const sqlite::Query& row) {
  const std::string moves = row.text(2);
  game.moves.resize(moves.size());
  if (moves.empty() || row.integer(1) != std::ssize(game.moves.front())) {
    throw StoreError(fmt::format("the turns of game {} are damaged", game.started.game_id));
  }
  for (std::size_t seat = 0; seat < moves.size(); ++seat) game.moves[seat] += moves[seat];
  game.last_accepted_at = row.integer(3);
}

}  // namespace

Tables::Tables(const std::filesystem::path& file) : database_(file) {
  prepare_schema(database_);
}

bool Tables::has_games() {
  return database_.number(
             "SELECT EXISTS (SELECT 1 FROM live_games) OR EXISTS (SELECT 1 FROM finished_games)") != 0;
}

bool Tables::is_backup() {
  return database_.number("SELECT count(*) FROM meta WHERE name = 'key_ring'") != 0;
}

std::string Tables::key_ring_id() {
  sqlite::Query row = database_.query("SELECT value FROM meta WHERE name = 'key_ring_id'");
  return row.next() ? row.text(0) : std::string();
}

void Tables::set_key_ring_id(const std::string& id) {
  database_.run("INSERT OR REPLACE INTO meta VALUES ('key_ring_id', ?)", id);
}

std::vector<StoredGame> Tables::live_games() {
  std::vector<StoredGame> games;
  std::unordered_map<std::string, std::size_t> index_by_id;
  for (sqlite::Query row = database_.query("SELECT * FROM live_games ORDER BY rowid"); row.next();) {
    index_by_id[row.text(0)] = games.size();
    games.push_back(
        {.started = {row.text(0), {row.text(1), row.text(2)}, {row.text(3), row.text(4)}, row.text(5)},
         .grace_block_json = row.text(6)});
  }
  for (const char* sql : {"SELECT game_id, turn, moves, accepted_at FROM kept_turns ORDER BY game_id, turn",
                          "SELECT game_id, turn, moves, accepted_at FROM journal ORDER BY position"}) {
    for (sqlite::Query row = database_.query(sql); row.next();) {
      const auto found = index_by_id.find(row.text(0));
      if (found != index_by_id.end()) add_turn(games[found->second], row);
    }
  }
  return games;
}

void Tables::commit(std::span<const Batch> batches) {
  database_.transact([&] {
    for (const Batch& batch : batches) {
      for (const Write& write : batch) std::visit([this](const auto& what) { apply(what); }, write);
    }
    if (turns_since_trim_ >= kTurnsBetweenTrims) trim_journal();
  });
}

void Tables::probe() {
  database_.run("INSERT OR REPLACE INTO meta VALUES ('probe', hex(randomblob(8192)))");
}

std::optional<FoundGame> Tables::find_game(const std::string& game_id) {
  sqlite::Query row =
      database_.query("SELECT outcome, ended_at, proof FROM finished_games WHERE id = ?", game_id);
  if (row.next()) return FoundGame{game_id, FinishedGame{game_id, row.text(0), row.integer(1), row.text(2)}};
  if (database_.query("SELECT 1 FROM live_games WHERE id = ?", game_id).next()) return FoundGame{game_id};
  return std::nullopt;
}

std::optional<FoundGame> Tables::find_last_game_of(const std::string& player_id) {
  sqlite::Query row =
      database_.query("SELECT last_game_id, ending_told FROM players WHERE id = ?", player_id);
  if (!row.next()) return std::nullopt;
  std::optional<FoundGame> game = find_game(row.text(0));
  if (game) game->ending_told = row.integer(1) != 0;
  return game;
}

std::vector<ListedEnding> Tables::list_endings(std::int64_t after, int most) {
  std::vector<ListedEnding> endings;
  sqlite::Query row = database_.query(
      "SELECT position, summary FROM finished_games WHERE position > ? ORDER BY position LIMIT ?", after,
      most);
  while (row.next()) endings.push_back({row.integer(0), row.text(1)});
  return endings;
}

void Tables::apply(const StartedGame& game) {
  database_.run("INSERT INTO live_games VALUES (?, ?, ?, ?, ?, ?, NULL)", game.game_id, game.offer.body,
                game.offer.signature, game.game_proof.body, game.game_proof.signature, game.encrypted_seed);
}

void Tables::apply(const SeatTaken& seat) {
  database_.run(
      "INSERT INTO players VALUES (?1, ?2, ?3, 0) "
      "ON CONFLICT DO UPDATE SET name = coalesce(?2, name), last_game_id = ?3, ending_told = 0",
      seat.player.id, seat.player.name, seat.game_id);
}

void Tables::apply(const PlayedTurn& turn) {
  database_.run("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", turn.game_id, turn.turn, turn.moves,
                turn.accepted_at);
  ++turns_since_trim_;
}

void Tables::apply(const GraceBlockSeen& seen) {
  database_.run("UPDATE live_games SET grace_block = ? WHERE id = ?", seen.block_json, seen.game_id);
}

void Tables::apply(const FinishedGame& game) {
  database_.run("INSERT INTO finished_games VALUES (NULL, ?, ?, ?, ?, ?)", game.game_id, game.outcome,
                game.ended_at, game.summary_json, game.proof_json);
  database_.run("DELETE FROM live_games WHERE id = ?", game.game_id);
  database_.run("DELETE FROM kept_turns WHERE game_id = ?", game.game_id);
}

void Tables::apply(const EndingTold& told) {
  database_.run("UPDATE players SET ending_told = 1 WHERE id = ? AND last_game_id = ?", told.player_id,
                told.game_id);
}

// It cuts up to twice what was added, so the journal shrinks after a rush and no one commit is held up.
void Tables::trim_journal() {
  const std::int64_t oldest = database_.number("SELECT min(position) FROM journal");
  const std::int64_t newest = database_.number("SELECT max(position) FROM journal");
  const std::int64_t kept = database_.number("SELECT count(*) FROM live_games") * kJournalTurnsPerGame;
  const std::int64_t cut = std::min(oldest + (2 * std::int64_t{turns_since_trim_}), newest - kept);
  database_.run(
      "INSERT INTO kept_turns SELECT game_id, turn, moves, accepted_at FROM journal "
      "WHERE position < ? AND EXISTS (SELECT 1 FROM live_games WHERE id = game_id)",
      cut);
  database_.run("DELETE FROM journal WHERE position < ?", cut);
  turns_since_trim_ = 0;
}

}  // namespace fairdelve::server
