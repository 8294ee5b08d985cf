#include "tools/lab/picture/terrain.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>

#include <fmt/core.h>

#include "tools/lab/picture/paths.hpp"

namespace fairdelve::lab {
namespace {

struct Tint {
  std::string_view theme;
  int hue = 0;
};

/// Any other theme takes a hue from its name.
constexpr std::array kTints{Tint{"", 260},      Tint{"grotto", 170},   Tint{"glacier", 215},
                            Tint{"forge", 15},  Tint{"hedge", 105},    Tint{"temple", 48},
                            Tint{"house", 345}, Tint{"steampunk", 28}, Tint{"crypt", 285}};

std::string cover_all(const game::Level& level, game::Tile kind) {
  return cover_where(level.bounds(), [&](game::Point tile) { return level.tiles[tile] == kind; });
}

bool is_wall(const game::Level& level, game::Point tile) {
  if (!level.blocks_sight(tile)) return false;
  for (const game::Point near : game::Rect::of(tile).grown(1)) {
    if (!level.blocks_sight(near)) return true;
  }
  return false;
}

/// The edges between two open tiles that are too far apart in height for a step.
std::string ledges_of(const game::Level& level) {
  std::string path;
  for (const game::Point tile : level.bounds().grown(-1)) {
    if (level.blocks_sight(tile)) continue;
    for (const game::Point step : {game::Point{1, 0}, game::Point{0, 1}}) {
      const game::Point next = tile + step;
      if (level.blocks_sight(next) || level.heights_allow(tile, next)) continue;
      path += stamp(step.x == 1 ? "m5-5v10" : "m-5 5h10", tile);
    }
  }
  return path;
}

}  // namespace

Marks draw_ground(const Scene& scene) {
  const game::Level& level = scene.level;
  const auto tint = std::ranges::find(kTints, level.theme, &Tint::theme);
  const int hue = tint == kTints.end() ? hue_of(level.theme) : tint->hue;
  Marks marks{{"rock", {colour(hue, 30, 11)}, kSquare, outline_of(level.bounds())}};
  // Paint is dimmed, so that what stands on it shows whatever its colours are.
  if (level.paint) {
    marks.push_back({"wall",
                     {.fill = level.paint->wall, .fill_opacity = 0.22},
                     kSquare,
                     cover_where(level.bounds(), [&](game::Point tile) { return is_wall(level, tile); })});
  }
  marks.push_back(
      {"floor",
       level.paint ? Style{.fill = level.paint->floor, .fill_opacity = 0.65} : Style{colour(hue, 20, 33)},
       kSquare, cover_where(level.bounds(), [&](game::Point tile) { return !level.blocks_sight(tile); })});
  return marks;
}

Marks draw_heights(const Scene& scene) {
  const game::Level& level = scene.level;
  if (!level.has_heights()) return {};
  std::set<int> heights;
  for (const game::Point tile : level.bounds()) {
    if (level.heights[tile] != 0 && !level.blocks_sight(tile)) heights.insert(int{level.heights[tile]});
  }
  Marks marks;
  for (const int height : heights) {
    const auto is_there = [&](game::Point tile) {
      return level.heights[tile] == height && !level.blocks_sight(tile);
    };
    const double strength = std::min(0.7, height > 0 ? 0.1 + (0.08 * height) : -0.27 * height);
    marks.push_back({fmt::format("height {:+}", height),
                     {.fill = height > 0 ? "#fff6dd" : "#071a4d", .fill_opacity = strength},
                     kSquare,
                     cover_where(level.bounds(), is_there),
                     height});
  }
  marks.push_back({"ledge", {.stroke = "#ff7a1a", .width = 2.5}, kDash, ledges_of(level), INT8_MAX});
  return marks;
}

Marks draw_bushes(const Scene& scene) {
  return {{"bush", {"#4a9e45"}, kSquare, cover_all(scene.level, game::Tile::bush)}};
}

Marks draw_stairs(const Scene& scene) {
  constexpr std::string_view kTreads = "m-4-3h8m-8 3h8m-8 3h8";
  Mark treads{"stair", {.stroke = kNight}, kTreads};
  for (const game::Point tile : scene.level.bounds()) {
    if (scene.level.tiles[tile] == game::Tile::stair) treads.path += stamp(kTreads, tile);
  }
  return {{"stair", {"#e8d3a0"}, kSquare, cover_all(scene.level, game::Tile::stair)}, treads};
}

Marks draw_furniture(const Scene& scene) {
  return {{"furniture",
           {.fill = "#6b3f1d", .stroke = "#d9a566"},
           kSquare,
           cover_all(scene.level, game::Tile::furniture)}};
}

}  // namespace fairdelve::lab
