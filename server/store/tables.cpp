#include "server/store/tables.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "server/store/bet_tables.hpp"
#include "server/store/dropped_tables.hpp"
#include "server/store/live_rows.hpp"
#include "server/store/log_heads.hpp"
#include "server/store/log_tables.hpp"
#include "server/store/meta.hpp"
#include "server/store/order_tables.hpp"

namespace fairdelve::server {
namespace {

void add_turn(StoredGame& game, const sql::Rows& row) {
  const std::string moves = row.text(2);
  if (game.moves.empty()) game.moves.resize(moves.size());
  if (moves.empty() || moves.size() != game.moves.size() ||
      row.integer(1) != std::ssize(*std::ranges::max_element(game.moves, {}, &std::string::size))) {
    game.lacks_a_turn = true;
    return;
  }
  for (std::size_t seat = 0; seat < moves.size(); ++seat) {
    if (moves[seat] != kNoMove) game.moves[seat] += moves[seat];
  }
  game.last_accepted_at = row.integer(3);
}

void add_timesheet(StoredGame& game, const sql::Rows& row) {
  game.timesheet = Timesheet::read(row.text(1));
  if (const std::optional<std::string> served = row.text_if_any(2)) game.served = ServedUntil::read(*served);
}

/// Hands each row to the game whose id it begins with, if that is among them.
void add_to_games(std::vector<StoredGame>& games, sql::Rows& rows,
                  void (&add)(StoredGame&, const sql::Rows&)) {
  std::unordered_map<std::string_view, StoredGame*> by_id;
  for (StoredGame& game : games) by_id[game.started.game_id] = &game;
  while (rows.next()) {
    if (const auto found = by_id.find(rows.text(0)); found != by_id.end()) add(*found->second, rows);
  }
}

}  // namespace

// A game that was dropped is only in the log.
bool Tables::has_games() {
  return database().number(
             "SELECT EXISTS (SELECT 1 FROM live_games) OR EXISTS (SELECT 1 FROM finished_games) OR "
             "EXISTS (SELECT 1 FROM log_leaves) OR EXISTS (SELECT 1 FROM log_queue)") != 0;
}

std::string Tables::key_ring_id() {
  return meta::get(database(), "key_ring_id");
}

void Tables::set_key_ring_id(const std::string& id) {
  meta::set(database(), "key_ring_id", id);
}

void Tables::keep_log(KeyRing& keys) {
  keys.open_logs(log_heads::salts(database()));
  sign_log_with(keys.log());
  do {
    extend_log();
  } while (has_queued_leaves_);
  database().transact([this] {
    dropped_tables::enter_from_log(database());
    list_dropped_games();
  });
}

void Tables::extend_log() {
  if (!log_) return;
  const LogIdentity& log = *log_;
  bool has_more = false;
  database().transact([&] {
    lock_log();
    has_more = log_tables::extend(database(), log);
  });
  has_queued_leaves_ = has_more;
}

void Tables::read(const Reading& reading) {
  reading(*this);
  await_replication();
}

// The live first, so that a game which another server ends meanwhile isn't missed in both.
std::optional<FoundGame> Tables::find_game(const std::string& game_id) {
  if (const std::optional<StartedGame> game = find_live_game(database(), game_id)) {
    return FoundGame{.game_id = game_id,
                     .opening = {game->offer, game->game_proof, {}, game->roster},
                     .owner = owner_of(game_id)};
  }
  std::optional<FinishedGame> finished = find_finished(game_id);
  return finished ? std::optional(FoundGame{game_id, std::move(finished)}) : std::nullopt;
}

std::optional<Player> Tables::find_player(const std::string& player_id) {
  const sql::Query row = database().query("SELECT name FROM shown_players WHERE id = ?", player_id);
  return row->next() ? std::optional(Player{player_id, row->text_if_any(0)}) : std::nullopt;
}

std::optional<FinishedGame> Tables::find_finished(const std::string& game_id) {
  const sql::Query row =
      database().query("SELECT outcome, ended_at, proof, summary FROM finished_games WHERE id = ?", game_id);
  if (!row->next()) return std::nullopt;
  FinishedGame game{
      .game_id = game_id, .outcome = row->text(0), .ended_at = row->integer(1), .proof_json = row->text(2)};
  try {
    const base::JsonDocument summary(row->text(3));
    game.generator = summary.root().text_at("generator");
    if (const auto mode = summary.root().find("mode")) game.mode = mode->text();
    const auto seats = summary.root().find("seats");
    for (const base::JsonField& seat : seats ? seats->items() : std::vector<base::JsonField>()) {
      const std::string& id = seat["playerId"].text();
      const auto rank = seat.find("rank");
      game.seats.push_back({find_player(id).value_or(Player{id}), seat["outcome"].text(),
                            rank ? std::optional(rank->integer()) : std::nullopt});
    }
  } catch (const base::InputError& damage) {
    throw StoreError(fmt::format("the summary of game {} is damaged: {}", game_id, damage.what()));
  }
  return game;
}

std::vector<std::string> Tables::list_hidden_players() {
  std::vector<std::string> ids;
  for (const sql::Query row = database().query("SELECT id FROM players WHERE name_hidden"); row->next();) {
    ids.push_back(row->text(0));
  }
  return ids;
}

bool Tables::hide_name(const std::string& player_id, bool is_hidden, bool force) {
  if (force) {
    database().run("INSERT INTO players VALUES (?, NULL, '', TRUE, FALSE) ON CONFLICT DO NOTHING", player_id);
  }
  return database().number("UPDATE players SET name_hidden = (? = 1) WHERE id = ? RETURNING 1",
                           is_hidden ? 1 : 0, player_id) != 0;
}

std::vector<StoredGame> Tables::games_in(sql::Rows& rows) {
  std::vector<StoredGame> games;
  while (rows.next()) {
    games.push_back({.started = started_game_in(rows), .grace_block_json = grace_block_in(rows)});
    add_seats(games.back());
  }
  return games;
}

void Tables::add_turns(std::vector<StoredGame>& games, sql::Rows& rows) {
  add_to_games(games, rows, add_turn);
}

void Tables::add_timesheets(std::vector<StoredGame>& games, sql::Rows& rows) {
  add_to_games(games, rows, add_timesheet);
}

const ServedUntil* Tables::last_sign_of_life(std::span<const Batch> batches) {
  const ServedUntil* last = nullptr;
  for (const Batch& batch : batches) {
    for (const Write& write : batch) {
      if (const auto* served = std::get_if<ServedUntil>(&write)) last = served;
    }
  }
  return last;
}

bool Tables::may_spend_bets_of(const Batch& batch) {
  std::set<std::string_view> ids;
  return std::ranges::all_of(batch, [&](const Write& write) {
    const auto* spent = std::get_if<SpentBet>(&write);
    return spent == nullptr || (ids.insert(spent->bet.id).second && lock_bet(spent->bet.id) &&
                                bet_tables::is_unused(database(), *spent));
  });
}

bool Tables::note_start(const StartedGame& game) {
  log_tables::enter(database(), game);
  has_queued_leaves_ = true;
  if (!game.roster || !game.game_proof) return true;
  database().run("UPDATE live_games SET game_proof = ?, game_proof_signature = ? WHERE id = ?",
                 game.game_proof->body, game.game_proof->signature, game.game_id);
  return false;
}

void Tables::note_end(const FinishedGame& game) {
  log_tables::enter(database(), game);
  has_queued_leaves_ = true;
  database().run("INSERT INTO finished_games (id, outcome, ended_at, summary, proof) VALUES (?, ?, ?, ?, ?)",
                 game.game_id, game.outcome, game.ended_at, game.summary_json, game.proof_json);
  database().run("DELETE FROM live_games WHERE id = ?", game.game_id);
  database().run("DELETE FROM kept_turns WHERE game_id = ?", game.game_id);
  bet_tables::enter_payouts(database(), game);
}

void Tables::apply(const SeatTaken& seat) {
  database().run(
      "INSERT INTO players VALUES (?1, ?2, ?3, FALSE, FALSE) "
      "ON CONFLICT (id) DO UPDATE SET name = coalesce(?2, players.name), last_game_id = ?3, ending_told = "
      "FALSE",
      seat.player.id, seat.player.name, seat.game_id);
}

void Tables::apply(const GraceBlockSeen& seen) {
  database().run("UPDATE live_games SET grace_block = ? WHERE id = ?", seen.block_json, seen.game_id);
}

// The sheet has taken in the earlier server's sign of life.
void Tables::apply(const TimesheetChanged& changed) {
  database().run(
      "INSERT INTO timesheets VALUES (?1, ?2, NULL) ON CONFLICT (game_id) DO UPDATE SET sheet = ?2, served = "
      "NULL",
      changed.game_id, changed.sheet.text());
}

void Tables::apply(const EndingTold& told) {
  database().run("UPDATE players SET ending_told = TRUE WHERE id = ? AND last_game_id = ?", told.player_id,
                 told.game_id);
}

void Tables::apply(const Renamed& renamed) {
  database().run("UPDATE players SET name = ? WHERE id = ?", renamed.player.shown_name(), renamed.player.id);
}

void Tables::apply(const DroppedGame& game) {
  dropped_tables::drop(database(), game.game_id);
  has_queued_leaves_ = true;
  list_dropped_games();
}

void Tables::apply(const SpentBet& spent) {
  bet_tables::enter(database(), spent);
}

void Tables::apply(const Incident& incident) {
  database().run("INSERT INTO incidents VALUES (?, ?, ?, ?, ?)", incident.game_id, incident.kind, incident.at,
                 incident.seat.value_or(-1), incident.until.value_or(-1));
}

void Tables::apply(const Order& order) {
  order_tables::carry_out(database(), order);
}

void Tables::apply(const Cosigned& cosigned) {
  log_heads::keep_cosigned(database(), cosigned.checkpoint);
}

void Tables::add_seats(StoredGame& game) {
  for (const std::string& id : player_ids_of(game.started)) {
    const sql::Query row = database().query(
        "SELECT name, last_game_id != ? OR ending_told FROM players WHERE id = ?", game.started.game_id, id);
    if (row->next()) {
      game.seats.push_back({{id, row->text_if_any(0)}, row->integer(1) != 0});
    } else {
      game.lacks_a_player = true;
    }
  }
}

}  // namespace fairdelve::server
