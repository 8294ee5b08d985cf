#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "game/geometry.hpp"

namespace fairdelve::game {

/// Its value is the character that stands for it in a level's rows.
enum class Tile : char { rock = '#', floor = '.' };

enum class MonsterKind : std::uint8_t { hunter };

std::string_view name_of(MonsterKind kind);
std::optional<MonsterKind> monster_kind_named(std::string_view name);

/// A monster as a level posts it, or as a player sees it.
struct PlacedMonster {
  MonsterKind kind = MonsterKind::hunter;
  Point at;

  friend bool operator==(const PlacedMonster&, const PlacedMonster&) = default;
};

struct Room {
  std::string_view kind;
  Rect area;

  friend bool operator==(const Room&, const Room&) = default;
};

/// One depth as it is dealt. Its border is rock, so a walkable tile always has eight neighbours.
struct Level {
  Grid<Tile> tiles;
  Point entrance;
  Point exit;
  std::optional<Point> treasure;
  std::vector<PlacedMonster> monsters;
  std::vector<Room> rooms;

  friend bool operator==(const Level&, const Level&) = default;

  static Level of_rock(int width, int height) { return {.tiles = {{0, 0, width, height}, Tile::rock}}; }

  Rect bounds() const { return tiles.bounds(); }
  bool is_walkable(Point tile) const { return tiles[tile] != Tile::rock; }
  bool blocks_sight(Point tile) const { return tiles.at_or(tile, Tile::rock) == Tile::rock; }
};

/// The form that is fingerprinted.
base::Json level_to_json(const Level& level);
/// `[x, y]`, or null.
base::Json point_to_json(std::optional<Point> point);

}  // namespace fairdelve::game
