#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "game/core/geometry.hpp"
#include "game/core/level.hpp"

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

/// Another seat, in play and in sight.
struct SeenRival {
  int seat = 0;
  Point at;

  friend bool operator==(const SeenRival&, const SeenRival&) = default;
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
  Heights heights;  ///< Shaped like `tiles`, with 0 for the unseen, or empty on a flat level.
  std::vector<Piece> interior;
  std::optional<Paint> paint;
  std::optional<int> light;                      ///< Of the room that the seat is in.
  std::optional<std::vector<SeenRival>> rivals;  ///< Nothing in a solo game.

  friend bool operator==(const SeatView&, const SeatView&) = default;
};

SeatView view_of(const Engine& engine, int seat);
/// The same, in the memory of an earlier view.
void look(const Engine& engine, int seat, SeatView& view);

/// Whether no monster in sight can catch the seat.
bool is_clear(const SeatView& view);

/// The tiles and the loot that a seat has seen on its present depth, each as it last saw it.
class Explored {
 public:
  Explored() = default;
  /// As told on a resume. It is of the depth of the next view.
  Explored(TileMap tiles, Heights heights) : tiles_(std::move(tiles)), heights_(std::move(heights)) {}

  /// Returns whether it showed anything new.
  bool add(const SeatView& view);
  const TileMap& tiles() const { return tiles_; }
  const Heights& heights() const { return heights_; }
  const std::vector<Loot>& loot() const { return loot_; }
  /// Furniture never moves, so it is the level's own, on the tiles that were seen.
  std::vector<Piece> interior_of(const Level& level) const;
  bool shows_the_same_as(const Explored& other) const {
    return tiles_ == other.tiles_ && heights_ == other.heights_;
  }
  /// Whether both tiles are known to be walkable, and the step not too high.
  bool can_step(Point from, Point to) const {
    return is_open(to) && is_open(from) && (heights_.bounds().area() == 0 || heights_allow(from, to));
  }
  bool is_open(Point tile) const {
    const char mark = tiles_.at_or(tile, kUnseen);
    return mark != kUnseen && mark != static_cast<char>(Tile::rock) &&
           mark != static_cast<char>(Tile::furniture);
  }
  bool borders_the_unseen(Point tile) const {
    return std::ranges::any_of(kSteps,
                               [&](Point step) { return tiles_.at_or(tile + step, kUnseen) == kUnseen; });
  }
  bool is_of_another_depth_than(const SeatView& view) const { return depth_ && depth_ != view.depth; }

 private:
  [[gnu::noinline]] bool heights_allow(Point from, Point to) const;

  std::optional<int> depth_;
  TileMap tiles_;
  Heights heights_;
  std::vector<Loot> loot_;
};

}  // namespace fairdelve::game
