#include "game/audit/measures.hpp"

#include <vector>

namespace fairdelve::game::audit {
namespace {

/// Digs out all the rock that is joined to `first`, and tells whether it lay clear of the border.
bool dig_out_patch(Grid<Tile>& tiles, Point first) {
  const Rect inside = tiles.bounds().grown(-1);
  bool is_island = true;
  tiles[first] = Tile::floor;
  for (std::vector<Point> dug{first}; !dug.empty();) {
    const Point tile = dug.back();
    dug.pop_back();
    is_island = is_island && inside.contains(tile);
    for (const Point near : Rect::of(tile).grown(1)) {
      if (tiles.at_or(near, Tile::floor) != Tile::rock) continue;
      tiles[near] = Tile::floor;
      dug.push_back(near);
    }
  }
  return is_island;
}

}  // namespace

int count_loops(const Level& level) {
  Grid<Tile> tiles = level.tiles;
  int loops = 0;
  for (const Point tile : level.bounds()) {
    if (tiles[tile] == Tile::rock && dig_out_patch(tiles, tile)) ++loops;
  }
  return loops;
}

int count_open_tiles(const Level& level) {
  int count = 0;
  for (const Point tile : level.bounds()) count += level.is_walkable(tile) ? 1 : 0;
  return count;
}

Measured loops(const Specimen& specimen) {
  return whole(count_loops(specimen.level));
}

Measured route_length(const Specimen& specimen) {
  return whole(specimen.route.length());
}

Measured open_share(const Specimen& specimen) {
  return percent(count_open_tiles(specimen.level), specimen.level.bounds().area());
}

}  // namespace fairdelve::game::audit
