#pragma once

#include "server/store/store.hpp"

/// The bets that are used up, and their totals. Whatever writes must be within a transaction.
namespace fairdelve::server::bet_tables {

bool is_unused(sql::Database& database, const SpentBet& spent);
void enter(sql::Database& database, const SpentBet& spent);
void enter_payouts(sql::Database& database, const FinishedGame& game);
/// For one server at a time.
void add_to_totals(sql::Database& database, const FinishedGame& game);

/// From now on no ticket from before counts, since it may have been spent in what was lost.
void note_restore(sql::Database& database, base::Millis now);
base::Millis known_from(sql::Database& database);

std::vector<BetRow> with_id(sql::Database& database, const std::string& id);
std::vector<BetRow> of_game(sql::Database& database, const std::string& game_id);
/// The latest hundred, newest first.
std::vector<BetRow> of_player(sql::Database& database, const std::string& player_id);
std::vector<DayTotal> totals(sql::Database& database, std::int64_t from_day);

}  // namespace fairdelve::server::bet_tables
