#pragma once

#include <string>

#include "base/json.hpp"
#include "game/view.hpp"

namespace fairdelve::game {

struct World;

// Views are written for every move, so they go straight to text with no tree between.

/// `{x, y, rows}`
std::string tile_map_json(const TileMap& tiles);
/// `{turn, depth, maxDepth, player, monsters, view}`, and `loot`, `turnsLeft` and `theme` where there are
/// any.
std::string view_json(const SeatView& view);
/// `{monsters, loot, treasure}`: all that changes on a level, seen or not. For finished games only.
std::string world_json(const World& world);

// These ignore keys that they don't know, and throw InputError for a wrong shape.
TileMap read_tile_map(const base::JsonField& json);
SeatView read_view(const base::JsonField& json);

}  // namespace fairdelve::game
