#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/level.hpp"

namespace fairdelve::game {

inline constexpr std::string_view kDrawingLegend =
    "< entrance   > exit   $ treasure   M monster's start   * path";

/// A level as rows of text, with `moves` drawn as a path from the entrance. Rock that touches no open tile
/// is left blank.
std::vector<std::string> draw_level(const Level& level, std::string_view moves = {});

}  // namespace fairdelve::game
