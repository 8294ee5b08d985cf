#pragma once

#include <vector>

#include "game/geometry.hpp"
#include "game/level.hpp"

namespace fairdelve::game {

class Engine;

/// Tiles as a player knows them, cropped to the box around them: a tile's own character, or one of these.
using TileMap = Grid<char>;
inline constexpr char kUnseen = ' ';
inline constexpr char kEntranceMark = '<';
inline constexpr char kExitMark = '>';
inline constexpr char kTreasureMark = '$';

char mark_of(const Level& level, Point tile);

/// All that one seat may know of one turn. Nothing else about a live game leaves the server.
struct SeatView {
  int turn = 0;
  int depth = 0;
  int max_depth = 0;
  Point at;
  bool has_treasure = false;
  std::vector<PlacedMonster> monsters;
  TileMap tiles;

  friend bool operator==(const SeatView&, const SeatView&) = default;
};

SeatView view_of(const Engine& engine, int seat);

/// The tiles that a seat has seen on its present depth, each as it last saw it.
class Explored {
 public:
  Explored() = default;
  Explored(int depth, TileMap tiles) : depth_(depth), tiles_(std::move(tiles)) {}

  void add(const SeatView& view);
  const TileMap& tiles() const { return tiles_; }
  int depth() const { return depth_; }

 private:
  int depth_ = 0;
  TileMap tiles_;
};

}  // namespace fairdelve::game
