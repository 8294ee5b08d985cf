#pragma once

#include <vector>

#include "game/core/level.hpp"

namespace fairdelve::game::audit {

/// What a Sight shows, worked out the plain way, by symmetric shadowcasting, and at any radius. Tiles on a
/// diagonal may be listed twice.
std::vector<Point> tiles_in_sight(const Level& level, Point eye, int radius);

}  // namespace fairdelve::game::audit
