#pragma once

#include "server/store/tables.hpp"

/// Games with only as much in them as a store looks at.
namespace fairdelve::server {

inline Batch start_of(const std::string& game_id) {
  const fairness::Statement offer{R"({"rules":{},"serverKey":"key"})", "signed"};
  return {StartedGame{game_id, offer, fairness::Statement{"promise", "signed too"}, "sealed"},
          SeatTaken{{"player", "it's \"Zoë\"; --"}, game_id}};
}

inline SharedResult end_of(const std::string& game_id) {
  FinishedGame game{game_id, "forfeit", 5, "proof", "{}"};
  game.leaf = {"result", game_id, "hash", "forfeit"};
  return std::make_shared<const FinishedGame>(std::move(game));
}

inline void commit_to(Tables& tables, const Batch& batch) {
  tables.commit({&batch, 1});
}

}  // namespace fairdelve::server
