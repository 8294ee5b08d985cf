#include "server/player.hpp"

#include "base/canonical_json.hpp"

namespace fairdelve::server {

std::vector<std::string> ids_of(std::span<const Player> players) {
  std::vector<std::string> ids;
  ids.reserve(players.size());
  for (const Player& player : players) ids.push_back(player.id);
  return ids;
}

std::string player_members(const Player& player) {
  std::string members = R"("playerId":)";
  base::append_json_string(members, player.id);
  members += R"(,"name":)";
  if (!player.name || player.name->empty()) return members + "null";
  base::append_json_string(members, *player.name);
  return members;
}

std::string players_json(std::span<const Player> players) {
  std::string items;
  for (const Player& player : players) items += (items.empty() ? "{" : ",{") + player_members(player) + '}';
  return '[' + items + ']';
}

}  // namespace fairdelve::server
