#include "server/store/dropped_tables.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "server/store/bet_tables.hpp"
#include "server/store/live_rows.hpp"
#include "server/store/log_tables.hpp"

namespace fairdelve::server::dropped_tables {
namespace {

/// What a site is told of a dropped game, as far as that is still known.
struct Remains {
  std::optional<base::Millis> started_at;
  std::vector<std::string> player_ids;
};

Remains signed_remains_of(const StartedGame& game) try {
  const std::string key = base::JsonDocument(game.offer.body).root()["serverKey"].text();
  const std::optional<fairness::Statement>& opening = game.roster ? game.roster : game.game_proof;
  if (!opening || !opening->is_signed_by(key)) return {};
  Remains remains{.player_ids = player_ids_of(game)};
  if (game.game_proof && game.game_proof->is_signed_by(key)) {
    remains.started_at = base::JsonDocument(game.game_proof->body).root()["startedAt"].integer();
  }
  return remains;
} catch (const base::InputError& /*damage*/) {
  return {};
}

void enter_remains(sql::Database& database, const std::string& game_id, const Remains& remains) {
  base::Json summary{{"gameId", game_id},
                     {"dropped", true},
                     {"startedAt", remains.started_at ? base::Json(*remains.started_at) : base::Json()},
                     {"seats", base::Json::array()}};
  const std::vector<BetRow> bets = bet_tables::of_game(database, game_id);
  for (const std::string& id : remains.player_ids) {
    summary["seats"].push_back({{"playerId", id}, {"outcome", "dropped"}});
    const auto own = std::ranges::find(bets, id, &BetRow::player_id);
    if (own != bets.end()) add_bet(summary["seats"].back(), std::optional(own->bet));
  }
  database.run("INSERT INTO dropped_games (id, summary) VALUES (?, ?) ON CONFLICT DO NOTHING", game_id,
               summary.dump(-1, ' ', /*ensure_ascii=*/false, base::Json::error_handler_t::replace));
}

std::vector<std::string> texts_in(const sql::Query& rows) {
  std::vector<std::string> texts;
  while (rows->next()) texts.push_back(rows->text(0));
  return texts;
}

}  // namespace

std::vector<std::string> drop(sql::Database& database, const std::string& game_id) {
  const std::optional<StartedGame> game = find_live_game(database, game_id);
  if (!game) return {};
  Remains remains = signed_remains_of(*game);
  if (remains.player_ids.empty()) {
    remains.player_ids = texts_in(database.query("SELECT id FROM players WHERE last_game_id = ?", game_id));
  }
  enter_remains(database, game_id, remains);
  log_tables::enter_as_dropped(database, game_id);
  database.run("DELETE FROM live_games WHERE id = ?", game_id);
  database.run("DELETE FROM kept_turns WHERE game_id = ?", game_id);
  return remains.player_ids;
}

std::vector<std::string> drop_all(sql::Database& database) {
  std::vector<std::string> games = texts_in(database.query("SELECT id FROM live_games"));
  for (std::string& game : games) {
    const std::vector<std::string> players = drop(database, game);
    if (!players.empty()) game += fmt::format(" of {}", fmt::join(players, ", "));
  }
  return games;
}

void enter_from_log(sql::Database& database) {
  // Finding them takes reading the whole log, so its count says first whether any is missing.
  if (database.number("SELECT total - (SELECT count(*) FROM dropped_games) FROM log_counts WHERE name = ?",
                      fairness::counted_as::kDropped) <= 0) {
    return;
  }
  std::map<std::string, Remains> games;
  for (const std::string& id :
       texts_in(database.query("SELECT subject FROM log_leaves WHERE kind = 'dropped'"))) {
    games[id] = {};
  }
  for (const sql::Query row = database.query(
           "SELECT last_game_id, id FROM players "
           "WHERE EXISTS (SELECT 1 FROM log_leaves WHERE subject = last_game_id AND kind = 'dropped')");
       row->next();) {
    games[row->text(0)].player_ids.push_back(row->text(1));
  }
  for (const auto& [id, remains] : games) enter_remains(database, id, remains);
}

void give_positions(sql::Database& database, const char* next_position) {
  for (const std::string& id :
       texts_in(database.query("SELECT id FROM dropped_games WHERE position IS NULL"))) {
    database.run("UPDATE dropped_games SET position = ? WHERE id = ?", database.number(next_position), id);
  }
}

}  // namespace fairdelve::server::dropped_tables
