#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "fairness/bet.hpp"
#include "fairness/log/counts.hpp"
#include "fairness/log/leaf.hpp"
#include "server/store/player.hpp"

namespace fairdelve::server {

struct FinishedSeat {
  Player player;  ///< Only a lookup gives the name.
  std::string outcome;
  std::optional<std::int64_t> rank;
  // For the leaderboards. A lookup leaves these out.
  std::optional<base::Millis> escape_ms;
  std::int64_t score = 0;
  bool has_won_match = false;
  // For the bets' tables. A lookup leaves these out too.
  std::optional<fairness::Bet> bet;
  std::string payout;
};

/// Replaces the live game and its turns.
struct FinishedGame {
  std::string game_id;
  std::string outcome;  ///< In a match, that of the best rank.
  base::Millis ended_at = 0;
  std::string proof_json;
  std::string summary_json;  ///< Its entry in the list of endings. A lookup leaves out this and the next.
  std::string rules_json;
  std::string generator;
  std::optional<std::string> mode;
  std::vector<FinishedSeat> seats;
  // For the log. A lookup leaves these out.
  fairness::Leaf leaf;
  fairness::Counts counts;

  std::vector<Player> players() const;
};

/// Of a proof that this server has signed.
FinishedGame finished_game_of(const fairness::Proof& proof);

}  // namespace fairdelve::server
