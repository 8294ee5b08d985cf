#pragma once

#include <optional>
#include <span>

#include "game/distance.hpp"
#include "game/move.hpp"
#include "game/view.hpp"

namespace fairdelve::game::bot {

/// Where a player can walk on the known map without a monster getting there first.
class Survey {
 public:
  Survey(const TileMap& known, Point player, std::span<const Point> threats, int monster_speed_milli);

  bool is_threatened() const;
  std::optional<Point> nearest(char mark) const;
  std::optional<Point> nearest_unexplored() const;
  /// The best place to run to: far from the monsters, and on a loop if it can be.
  Point refuge() const;

  /// `goal` must come from this survey.
  Move first_move_to(Point goal) const;

 private:
  bool is_open(Point tile) const;
  bool is_safe(Point tile, int steps) const;
  Grid<char> tiles_on_loops() const;

  const TileMap& known_;
  Point player_;
  int monster_speed_milli_;
  DistanceMap from_threats_;
  DistanceMap safe_;
};

}  // namespace fairdelve::game::bot
