#pragma once

#include <cstdint>

#include "server/store/questions.hpp"

/// The SQL of leaderboards and histories. Each page is one stretch of an index, however many games there are.
namespace fairdelve::server::board_tables {

/// `position` is the game's among the finished.
void enter(sql::Database& database, std::int64_t position, const FinishedGame& game);

std::vector<RuleSet> list(sql::Database& database, const ask::RuleSets& question);
std::optional<std::vector<BoardRow>> list(sql::Database& database, const ask::BoardRows& question);
std::vector<ListedEnding> list(sql::Database& database, const ask::HistoryOf& question);

}  // namespace fairdelve::server::board_tables
