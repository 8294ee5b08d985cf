#pragma once

#include "game/level.hpp"

/// What several generators' figures measure, from the finished tiles.
namespace fairdelve::game::audit {

/// The patches of rock that don't touch the border, even diagonally. A loop runs around each.
int count_loops(const Level& level);

int count_open_tiles(const Level& level);

}  // namespace fairdelve::game::audit
