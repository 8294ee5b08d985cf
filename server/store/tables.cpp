#include "server/store/tables.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "server/store/board_tables.hpp"
#include "server/store/log_tables.hpp"
#include "server/store/schema.hpp"

namespace fairdelve::server {
namespace {

constexpr int kTurnsBetweenTrims = 1024;
/// The journal keeps this many turns for each live game. Most games end sooner, and so are never copied.
constexpr int kJournalTurnsPerGame = 256;

void add_turn(StoredGame& game, const sql::Query& row) {
  const std::string moves = row->text(2);
  game.moves.resize(moves.size());
  if (moves.empty() ||
      row->integer(1) != std::ssize(*std::ranges::max_element(game.moves, {}, &std::string::size))) {
    throw StoreError(fmt::format("the turns of game {} are damaged", game.started.game_id));
  }
  for (std::size_t seat = 0; seat < moves.size(); ++seat) {
    if (moves[seat] != kNoMove) game.moves[seat] += moves[seat];
  }
  game.last_accepted_at = row->integer(3);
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
  return database_.text("SELECT value FROM meta WHERE name = 'key_ring_id'");
}

void Tables::set_key_ring_id(const std::string& id) {
  database_.run("INSERT OR REPLACE INTO meta VALUES ('key_ring_id', ?)", id);
}

std::vector<StoredGame> Tables::live_games() {
  std::vector<StoredGame> games;
  std::unordered_map<std::string, std::size_t> index_by_id;
  for (const sql::Query row = database_.query("SELECT * FROM live_games ORDER BY rowid"); row->next();) {
    index_by_id[row->text(0)] = games.size();
    games.push_back({.started = started_game_in(*row), .grace_block_json = row->text(6)});
    games.back().seats = seats_of_live(games.back().started);
  }
  for (const char* turns : {"SELECT game_id, turn, moves, accepted_at FROM kept_turns ORDER BY game_id, turn",
                            "SELECT game_id, turn, moves, accepted_at FROM journal ORDER BY position"}) {
    for (const sql::Query row = database_.query(turns); row->next();) {
      const auto found = index_by_id.find(row->text(0));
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

void Tables::keep_log(const base::SigningKey& key) {
  log_key_ = key;
  do {
    extend_log();
  } while (has_queued_leaves_);
}

void Tables::extend_log() {
  if (!log_key_) return;
  bool has_more = false;
  database_.transact([&, &key = *log_key_] { has_more = log_tables::extend(database_, key); });
  has_queued_leaves_ = has_more;
}

void Tables::probe() {
  database_.run("INSERT OR REPLACE INTO meta VALUES ('probe', hex(randomblob(8192)))");
}

Lookup Tables::look_up(const Question& question) {
  Lookup found{.answered = true};
  std::visit(
      base::Overloaded{
          [&](const ask::Game& asked) {
            found.game = find_game(asked.game_id);
            if (asked.with_log && found.game && found.game->finished) {
              found.game->log = find_in_log(asked.game_id);
            }
          },
          [&](const ask::LastGameOf& asked) {
            found.player = find_player(asked.player_id);
            found.game = find_last_game_of(asked.player_id);
          },
          [&](const ask::Endings& asked) { found.endings = list_endings(asked); },
          [&](const ask::HistoryOf& asked) {
            found.player = find_player(asked.player_id);
            found.endings = board_tables::list(database_, asked);
          },
          [&](const ask::RuleSets& asked) { found.rule_sets = board_tables::list(database_, asked); },
          [&](const ask::BoardRows& asked) { found.rows = board_tables::list(database_, asked); },
          [&](const ask::HiddenNames& /*asked*/) { found.hidden_players = list_hidden_players(); },
          [&](const ask::Checkpoint& /*asked*/) { found.checkpoint = log_tables::checkpoint(database_); },
          [&](const ask::Tile& asked) { found.tile = log_tables::tile(database_, asked.id); },
          [&](const ask::Figures& /*asked*/) {
            found.checkpoint = log_tables::checkpoint(database_);
            found.counts = log_tables::counts(database_);
            found.rule_sets = board_tables::list(database_, ask::RuleSets{});
          },
          [&](const ask::Proofs& asked) { found.proofs = log_tables::list(database_, asked); },
      },
      question);
  return found;
}

std::optional<FoundGame> Tables::find_game(const std::string& game_id) {
  const sql::Query row = database_.query(
      "SELECT outcome, ended_at, proof, summary, summary ->> 'generator', summary ->> 'mode' FROM "
      "finished_games WHERE id = ?",
      game_id);
  if (!row->next()) {
    const sql::Query live = database_.query("SELECT * FROM live_games WHERE id = ?", game_id);
    if (!live->next()) return std::nullopt;
    const StartedGame game = started_game_in(*live);
    return FoundGame{.game_id = game_id, .opening = {game.offer, game.game_proof, {}, game.roster}};
  }
  FinishedGame game{.game_id = game_id,
                    .outcome = row->text(0),
                    .ended_at = row->integer(1),
                    .proof_json = row->text(2),
                    .generator = row->text(4),
                    .mode = row->text_if_any(5)};
  const sql::Query seat = database_.query(
      "SELECT value ->> 'playerId', (SELECT name FROM shown_players WHERE shown_players.id = value ->> "
      "'playerId'), "
      "value ->> 'outcome', value ->> 'rank' FROM json_each(?, '$.seats') ORDER BY key",
      row->text(3));
  while (seat->next()) {
    game.seats.push_back({{seat->text(0), seat->text_if_any(1)},
                          seat->text(2),
                          seat->is_null(3) ? std::nullopt : std::optional(seat->integer(3))});
  }
  return FoundGame{game_id, std::move(game)};
}

// A game that has just ended needn't wait for the next checkpoint. And a full disk withholds no proof.
std::optional<LogExcerpt> Tables::find_in_log(const std::string& game_id) {
  if (std::optional<LogExcerpt> excerpt = log_tables::excerpt_for(database_, game_id)) return excerpt;
  try {
    extend_log();
  } catch (const StoreError& /*refusal*/) {
    return std::nullopt;
  }
  return log_tables::excerpt_for(database_, game_id);
}

std::vector<StoredSeat> Tables::seats_of_live(const StartedGame& game) {
  std::vector<StoredSeat> seats;
  // A damaged statement gives no seats, and fails when the game is restored.
  const sql::Query row = database_.query(
      "SELECT value ->> 'playerId', name, last_game_id IS NOT ?2 OR ending_told "
      "FROM json_each(iif(json_valid(?1), ?1, '{}'), '$.seats') LEFT JOIN players ON players.id = value ->> "
      "'playerId' ORDER BY key",
      game.roster.value_or(game.game_proof.value_or(fairness::Statement{})).body, game.game_id);
  while (row->next()) seats.push_back({{row->text(0), row->text_if_any(1)}, row->integer(2) != 0});
  return seats;
}

std::optional<Player> Tables::find_player(const std::string& player_id) {
  const sql::Query row = database_.query("SELECT name FROM shown_players WHERE id = ?", player_id);
  return row->next() ? std::optional(Player{player_id, row->text_if_any(0)}) : std::nullopt;
}

std::vector<std::string> Tables::list_hidden_players() {
  std::vector<std::string> ids;
  for (const sql::Query row = database_.query("SELECT id FROM players WHERE name_hidden"); row->next();) {
    ids.push_back(row->text(0));
  }
  return ids;
}

std::optional<FoundGame> Tables::find_last_game_of(const std::string& player_id) {
  const sql::Query row =
      database_.query("SELECT last_game_id, ending_told FROM players WHERE id = ?", player_id);
  if (!row->next()) return std::nullopt;
  std::optional<FoundGame> game = find_game(row->text(0));
  if (game) game->ending_told = row->integer(1) != 0;
  return game;
}

std::vector<ListedEnding> Tables::list_endings(const ask::Endings& question) {
  std::vector<ListedEnding> endings;
  const sql::Query row = database_.query(
      "SELECT position, summary FROM finished_games WHERE position > ? ORDER BY position LIMIT ?",
      question.after, question.most);
  while (row->next()) endings.push_back({row->integer(0), row->text(1)});
  return endings;
}

void Tables::apply(const StartedGame& game) {
  log_tables::enter(database_, game);
  has_queued_leaves_ = true;
  const fairness::Statement game_proof = game.game_proof.value_or(fairness::Statement{});
  const fairness::Statement roster = game.roster.value_or(fairness::Statement{});
  if (game.roster && game.game_proof) {
    database_.run("UPDATE live_games SET game_proof = ?, game_proof_signature = ? WHERE id = ?",
                  game_proof.body, game_proof.signature, game.game_id);
    return;
  }
  database_.run("INSERT INTO live_games VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?)", game.game_id, game.offer.body,
                game.offer.signature, game_proof.body, game_proof.signature, game.encrypted_seed, roster.body,
                roster.signature);
}

void Tables::apply(const SeatTaken& seat) {
  database_.run(
      "INSERT INTO players VALUES (?1, ?2, ?3, 0, 0) "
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
  log_tables::enter(database_, game);
  has_queued_leaves_ = true;
  database_.run("INSERT INTO finished_games VALUES (NULL, ?, ?, ?, ?, ?)", game.game_id, game.outcome,
                game.ended_at, game.summary_json, game.proof_json);
  board_tables::enter(database_, database_.number("SELECT last_insert_rowid()"), game);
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
