#include "server/store/board_tables.hpp"

namespace fairdelve::server::board_tables {
namespace {

constexpr std::int64_t kAllTime = -1;
constexpr std::int64_t kEntriesPerGame = 8;

struct Entry {
  std::int64_t rule_set = 0;
  std::int64_t day = 0;
  const std::string& player_id;
  std::int64_t number = 0;
  const FinishedGame& game;
};

void keep_best(sql::Database& database, Board board, const Entry& entry, std::int64_t demerit) {
  database.run(
      "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
      "ON CONFLICT (rule_set, board, day, player_id) "
      "DO UPDATE SET demerit = ?5, entry = ?6, game_id = ?7, ended_at = ?8 WHERE ?5 < bests.demerit",
      entry.rule_set, static_cast<int>(board), entry.day, entry.player_id, demerit, entry.number,
      entry.game.game_id, entry.game.ended_at);
}

void count_win(sql::Database& database, const Entry& entry) {
  database.run(
      "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, -1, ?5, ?6, ?7) "
      "ON CONFLICT (rule_set, board, day, player_id) "
      "DO UPDATE SET demerit = bests.demerit - 1, entry = ?5, game_id = ?6, ended_at = ?7",
      entry.rule_set, static_cast<int>(Board::wins), entry.day, entry.player_id, entry.number,
      entry.game.game_id, entry.game.ended_at);
}

std::optional<std::int64_t> number_of_rule_set(sql::Database& database, const std::string& id) {
  const sql::Query row = database.query("SELECT number FROM rule_sets WHERE id = ?", id);
  return row->next() ? std::optional(row->integer(0)) : std::nullopt;
}

std::int64_t count_game(sql::Database& database, std::int64_t position, const FinishedGame& game) {
  return database.number(
      "INSERT INTO rule_sets VALUES ((SELECT coalesce(max(number), 0) + 1 FROM rule_sets), ?1, ?2, ?3, 1, "
      "?4, ?5) "
      "ON CONFLICT (id) DO UPDATE SET games = rule_sets.games + 1, last_position = ?4 RETURNING number",
      fairness::rule_set_id(game.rules_json), game.generator, game.mode, position, game.rules_json);
}

}  // namespace

void enter(sql::Database& database, std::int64_t position, const FinishedGame& game) {
  const std::int64_t rule_set = count_game(database, position, game);
  std::int64_t number = position * kEntriesPerGame;
  for (const FinishedSeat& seat : game.seats) {
    database.run("INSERT INTO histories VALUES (?, ?)", seat.player.id, position);
    const std::optional<base::Millis> escape_ms = seat.escape_ms;
    for (const std::int64_t day : {kAllTime, game.ended_at / kMsPerDay}) {
      const Entry entry{rule_set, day, seat.player.id, number, game};
      if (escape_ms) keep_best(database, Board::fastest, entry, *escape_ms);
      if (seat.score > 0) keep_best(database, Board::score, entry, -seat.score);
      if (seat.has_won_match) count_win(database, entry);
    }
    ++number;
  }
}

std::vector<RuleSet> list(sql::Database& database, const ask::RuleSets& question) {
  std::vector<RuleSet> sets;
  const sql::Query row = database.query(
      "SELECT id, generator, mode, games, rules FROM rule_sets ORDER BY last_position DESC LIMIT ?",
      question.most);
  while (row->next()) {
    sets.push_back({row->text(0), row->text(1), row->text_if_any(2), row->integer(3), row->text(4)});
  }
  return sets;
}

std::optional<std::vector<BoardRow>> list(sql::Database& database, const ask::BoardRows& question) {
  const std::optional<std::int64_t> rule_set = number_of_rule_set(database, question.rule_set);
  if (!rule_set) return std::nullopt;
  std::vector<BoardRow> rows;
  const sql::Query row = database.query(
      "SELECT demerit, entry, player_id, (SELECT name FROM shown_players WHERE id = player_id), game_id, "
      "ended_at "
      "FROM bests INDEXED BY bests_in_order "
      "WHERE rule_set = ? AND board = ? AND day = ? AND (demerit, entry) > (?, ?) ORDER BY demerit, entry "
      "LIMIT ?",
      *rule_set, static_cast<int>(question.board), question.day.value_or(kAllTime), question.after.demerit,
      question.after.entry, question.most);
  while (row->next()) {
    rows.push_back({{row->integer(0), row->integer(1)},
                    {row->text(2), row->text_if_any(3)},
                    row->text(4),
                    row->integer(5)});
  }
  return rows;
}

std::vector<ListedEnding> list(sql::Database& database, const ask::HistoryOf& question) {
  std::vector<ListedEnding> endings;
  const sql::Query row = database.query(
      "SELECT histories.position, summary FROM histories CROSS JOIN finished_games "
      "WHERE finished_games.position = histories.position AND player_id = ? AND histories.position < ? ORDER "
      "BY histories.position DESC LIMIT ?",
      question.player_id, question.before, question.most);
  while (row->next()) endings.push_back({row->integer(0), row->text(1)});
  return endings;
}

}  // namespace fairdelve::server::board_tables
