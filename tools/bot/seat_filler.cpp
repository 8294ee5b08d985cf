#include "tools/bot/seat_filler.hpp"

#include <algorithm>

namespace fairdelve::bot {

void fill_seats(std::span<const std::shared_ptr<Player>> team, Player& told, const base::JsonField& lobby) {
  if (lobby.find("rematchOf")) return;
  const Player& first = *team.front();
  bool has_first = false;
  std::int64_t others = 0;
  for (const base::JsonField& waiting : lobby["players"].items()) {
    const std::string& id = waiting["playerId"].text();
    has_first = has_first || id == first.id();
    others += std::ranges::count(team, id, &Player::id) == 0 ? 1 : 0;
  }
  if (!has_first) told.leave_queue();
  if (&told != &first || others == 0) return;
  const std::int64_t wanted = std::min(lobby["seats"].integer() - others, std::ssize(team));
  for (std::int64_t reserve = 1; reserve < wanted; ++reserve) team[reserve]->join_queue();
}

}  // namespace fairdelve::bot
