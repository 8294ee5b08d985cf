#pragma once

#include <optional>
#include <string>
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
inline constexpr char kSafeExitMark = 'X';
inline constexpr char kTreasureMark = '$';

char mark_of(const Level& level, Point tile);

struct SeenMonster {
  MonsterKind kind = MonsterKind::hunter;
  Point at;
  /// Of a mob, as far as they are in sight: the tiles of its beat, and where it stands after the next move.
  std::vector<Point> beat;
  std::optional<Point> next;

  friend bool operator==(const SeenMonster&, const SeenMonster&) = default;
};

/// All that one seat may know of one turn. Nothing else about a live game leaves the server.
struct SeatView {
  int turn = 0;
  int depth = 0;
  int max_depth = 0;
  Point at;
  bool has_treasure = false;
  std::vector<SeenMonster> monsters;
  TileMap tiles;
  std::optional<std::vector<Loot>> loot;  ///< Nothing on a level that was dealt without any.
  int loot_value = 0;                     ///< Of what the seat carries.
  bool is_hidden = false;
  std::optional<int> turns_left;
  std::string theme;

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
