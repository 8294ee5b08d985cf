#include <algorithm>

#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

std::size_t Evidence::turns() const {
  std::size_t most = 0;
  for (const SeatResult& seat : result.seats) most = std::max(most, seat.moves.size());
  return most;
}

std::vector<std::string> Evidence::player_ids() const {
  std::vector<std::string> ids;
  if (roster) {
    for (const SealedSeat& seat : roster->seats) ids.push_back(seat.player_id);
  } else {
    for (const SeatEntry& seat : promise.seats) ids.push_back(seat.player_id);
  }
  return ids;
}

Replay Evidence::begin_replay() const {
  return {offer.rules, master_seed, promise, moves_in(result),
          [this](int depth) { return levels[depth - 1]; }};
}

std::vector<std::pair<std::string_view, Block>> Evidence::blocks() const {
  std::vector<std::pair<std::string_view, Block>> named;
  if (promise.start_block) named.emplace_back("startBlock", *promise.start_block);
  if (result.grace_block) named.emplace_back("graceBlock", *result.grace_block);
  if (result.end_block) named.emplace_back("endBlock", *result.end_block);
  return named;
}

}  // namespace fairdelve::fairness
