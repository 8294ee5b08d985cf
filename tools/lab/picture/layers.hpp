#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/level.hpp"

namespace fairdelve::lab {

/// What a picture shows.
struct Scene {
  game::Level level;
  std::string winning_line;
};

/// All things of one kind, as a single SVG path.
struct Mark {
  std::string label;        ///< For the legend.
  std::string paint;        ///< The path's attributes.
  std::string_view swatch;  ///< A relative path from a tile's centre, for the legend.
  std::string path;         ///< Empty if the level has none.
  std::string_view layer;   ///< Filled in when it is drawn.
};

struct Layer {
  std::string_view name;  ///< The class of its group, by which a page can hide it.
  std::vector<Mark> (*draw)(const Scene&);
};

/// From the bottom up.
std::span<const Layer> layers();

}  // namespace fairdelve::lab
