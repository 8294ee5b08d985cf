#pragma once

#include <span>
#include <utility>
#include <vector>

#include "game/bot/chart.hpp"

namespace fairdelve::game::bot {

/// Where one chaser can't corner a player. A grid has no triangles, so a player with two ways to go always
/// has one that ends two steps from it. That holds for good on the tiles that are left once every dead end is
/// pared away: the loops, and the corridors between them.
class Loops {
 public:
  /// `outlets` count as leading on to a loop.
  Loops(const Chart& chart, std::span<const Point> outlets);

  /// Whether a player here gets to a loop ahead of a chaser there, which moves next.
  bool outrun(Point player, Point chaser, int speed_milli);
  int steps_to_loop(Point tile) const { return away_[tile]; }

 private:
  const Chart& chart_;
  DistanceMap away_;
  std::vector<std::pair<Point, DistanceMap>> from_mouths_;
};

}  // namespace fairdelve::game::bot
