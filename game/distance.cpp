#include "game/distance.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace fairdelve::game {
namespace {

bool leg_is_open(const Level& level, Point from, Point to) {
  const Point step = heading(from, to);
  for (Point tile = from; tile != to; tile = tile + step) {
    if (!level.can_step(tile, tile + step)) return false;
  }
  return true;
}

/// The next tile on an open walk with at most one bend. No walk is shorter. The longer leg goes first if it
/// can.
std::optional<Point> direct_step(const Level& level, Point from, Point target) {
  std::array<Point, 2> bends{{{target.x, from.y}, {from.x, target.y}}};
  if (manhattan(from, bends[0]) < manhattan(from, bends[1])) std::swap(bends[0], bends[1]);
  for (const Point bend : bends) {
    if (leg_is_open(level, from, bend) && leg_is_open(level, bend, target)) return from + heading(from, bend);
  }
  return std::nullopt;
}

}  // namespace

DistanceMap distances_from(const Level& level, Point origin) {
  return flood(level.bounds(), {&origin, 1},
               [&](Point from, Point tile, int /*steps*/) { return level.can_step(from, tile); });
}

DistanceMap distances_avoiding_exit(const Level& level, Point origin) {
  return flood(level.bounds(), {&origin, 1}, [&](Point from, Point tile, int /*steps*/) {
    return level.can_step(from, tile) && !level.is_way_out(tile);
  });
}

// Not a whole flood: this runs for every step of a chase, and the target is nearly always close.
Point step_toward(const Level& level, Point from, Point target, Rect within) {
  if (const std::optional<Point> next = direct_step(level, from, target)) return *next;
  Grid<std::uint8_t> seen(within, 0);
  std::vector<Point> queue;
  queue.reserve(64);
  queue.push_back(target);
  seen[target] = 1;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Point tile = queue[next];
    for (const Point step : kSteps) {
      const Point neighbour = tile + step;
      if (seen.at_or(neighbour, 1) != 0 || !level.can_step(tile, neighbour)) continue;
      if (neighbour == from) return tile;
      seen[neighbour] = 1;
      queue.push_back(neighbour);
    }
  }
  return from;
}

}  // namespace fairdelve::game
