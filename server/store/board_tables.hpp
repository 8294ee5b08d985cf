#pragma once

#include <cstdint>

#include "server/store/questions.hpp"
#include "server/store/sqlite.hpp"

/// The SQL of leaderboards and histories. Each page is one stretch of an index, however many games there are.
namespace fairdelve::server::board_tables {

/// `position` is the game's among the finished.
void enter(sqlite::Database& database, std::int64_t position, const FinishedGame& game);
/// For a store from before there were boards.
void enter_all(sqlite::Database& database);

std::vector<RuleSet> list(sqlite::Database& database, const ask::RuleSets& question);
std::optional<std::vector<BoardRow>> list(sqlite::Database& database, const ask::BoardRows& question);
std::vector<ListedEnding> list(sqlite::Database& database, const ask::HistoryOf& question);

}  // namespace fairdelve::server::board_tables
