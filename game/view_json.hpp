#pragma once

#include <string>

#include "base/json.hpp"
#include "game/ranking.hpp"
#include "game/view.hpp"

namespace fairdelve::game {

struct World;

// Views are written for every move, so they go straight to text with no tree between.

/// `{x, y, rows}`, and `heights` where there are any.
std::string explored_json(const Explored& explored);
/// `{turn, depth, maxDepth, player, monsters, view}`, and whatever else the level has.
std::string view_json(const SeatView& view);
/// `{depth, treasure, score, outcome, place}`
std::string standing_json(const Standing& standing);
/// `{monsters, loot, treasure}`: all that changes on a level, seen or not. For finished games only.
std::string world_json(const World& world);

// These ignore keys that they don't know, and throw InputError for a wrong shape.
Explored read_explored(const base::JsonField& json);
SeatView read_view(const base::JsonField& json);
Standing read_standing(const base::JsonField& json);

}  // namespace fairdelve::game
