#include "game/distance.hpp"

#include <cstdint>

namespace fairdelve::game {

Point DistanceMap::nearer(Point tile) const {
  Point nearest = tile;
  for (const Point step : kSteps) {
    if ((*this)[tile + step] < (*this)[nearest]) nearest = tile + step;
  }
  return nearest;
}

DistanceMap distances_from(const Level& level, Point origin) {
  return flood(level.bounds(), {&origin, 1},
               [&](Point tile, int /*steps*/) { return level.is_walkable(tile); });
}

DistanceMap distances_avoiding_exit(const Level& level, Point origin) {
  return flood(level.bounds(), {&origin, 1},
               [&](Point tile, int /*steps*/) { return level.is_walkable(tile) && tile != level.exit; });
}

// Not a whole flood: this runs for every step of a chase, and the target is nearly always close.
Point step_toward(const Level& level, Point from, Point target) {
  if (from == target) return from;
  Grid<std::uint8_t> seen(level.bounds(), 0);
  std::vector<Point> queue;
  queue.reserve(64);
  queue.push_back(target);
  seen[target] = 1;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Point tile = queue[next];
    for (const Point step : kSteps) {
      const Point neighbour = tile + step;
      if (neighbour == from) return tile;
      if (seen[neighbour] != 0 || !level.is_walkable(neighbour)) continue;
      seen[neighbour] = 1;
      queue.push_back(neighbour);
    }
  }
  return from;
}

}  // namespace fairdelve::game
