#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fairdelve::server {

struct Player {
  std::string id;
  std::optional<std::string> name;
};

std::vector<std::string> ids_of(std::span<const Player> players);

/// `"playerId":…,"name":…`, for the inside of an object.
std::string player_members(const Player& player);
/// `[{playerId, name}]`
std::string players_json(std::span<const Player> players);

}  // namespace fairdelve::server
