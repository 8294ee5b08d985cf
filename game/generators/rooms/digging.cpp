#include "game/generators/rooms/digging.hpp"

#include <algorithm>

#include <boost/container/small_vector.hpp>

#include "game/core/distance.hpp"

namespace fairdelve::game::rooms {
namespace {

constexpr std::string_view kRoomKind = "hall";
constexpr int kTriesPerFeature = 120;
constexpr int kRoomsPerExtraLoop = 5;
/// The rest of what is to be dug is left for loops, dead ends and the room that overshoots.
constexpr int kTreeShareMilli = 800;
constexpr int kSproutFromNewestMilli = 500;
constexpr int kBendMilli = 350;
constexpr int kShortestDeadEnd = 5;

struct Corridor {
  boost::container::small_vector<Point, 32> tiles;
  Point from;     ///< The room's tile that it starts beside.
  Point heading;  ///< At its end.

  Point beyond() const { return tiles.back() + heading; }
};

int roll(Range range, Dice& dice) {
  return dice.between(range.least, range.most);
}

bool is_solid(const Level& level, Rect area) {
  if (!level.bounds().contains(area)) return false;
  for (const Point tile : area) {
    if (level.is_walkable(tile)) return false;
  }
  return true;
}

int carve(Level& level, const Corridor& corridor) {
  for (const Point tile : corridor.tiles) level.tiles[tile] = Tile::floor;
  return static_cast<int>(corridor.tiles.size());
}

int carve(Level& level, Rect room) {
  for (const Point tile : room) level.tiles[tile] = Tile::floor;
  level.rooms.push_back({kRoomKind, room});
  return room.area();
}

/// A tile on the side of the room that faces `heading`.
Point roll_doorstep(Rect room, Point heading, Dice& dice) {
  if (heading.x != 0) return {heading.x < 0 ? room.x : room.right(), dice.between(room.y, room.bottom())};
  return {dice.between(room.x, room.right()), heading.y < 0 ? room.y : room.bottom()};
}

/// Bores out of a room, with at most one bend, for `length` tiles or until open ground lies ahead. Nothing if
/// it would reach the border or break through a wall at its side.
std::optional<Corridor> bore(const Level& level, Rect room, int length, int bend_milli, Dice& dice) {
  Corridor corridor{.heading = dice.pick(kSteps)};
  corridor.from = roll_doorstep(room, corridor.heading, dice);
  const int bend_after = length >= 4 && dice.chance(bend_milli) ? dice.between(2, length - 2) : 0;

  const Rect inside = level.bounds().grown(-1);
  for (Point tile = corridor.from + corridor.heading;; tile = corridor.beyond()) {
    const Point side = turned(corridor.heading);
    if (!inside.contains(tile) || !is_solid(level, Rect::of(tile - side).joined(Rect::of(tile + side)))) {
      return std::nullopt;
    }
    corridor.tiles.push_back(tile);
    if (std::ssize(corridor.tiles) == length || level.is_walkable(corridor.beyond())) return corridor;
    if (std::ssize(corridor.tiles) == bend_after) {
      if (!is_solid(level, Rect::of(tile).grown(1))) return std::nullopt;
      corridor.heading = dice.chance(kMilli / 2) ? side : side * -1;
    }
  }
}

Rect roll_size(const RoomsOptions& options, Dice& dice) {
  const int width = roll(options.room_width, dice);
  return {0, 0, width, roll(options.room_height, dice)};
}

/// Returns the tiles dug, which is 0 if the corridor or its room didn't fit.
int try_sprout(Level& level, const RoomsOptions& options, Dice& dice) {
  const Rect parent =
      (dice.chance(kSproutFromNewestMilli) ? level.rooms.back() : dice.pick(level.rooms)).area;
  const int length = roll(options.corridor, dice);
  const std::optional<Corridor> corridor = bore(level, parent, length, kBendMilli, dice);
  if (!corridor) return 0;

  Rect room = roll_size(options, dice);
  const Point corner = corridor->beyond() - roll_doorstep(room, corridor->heading * -1, dice);
  room.x = corner.x;
  room.y = corner.y;
  if (!is_solid(level, room.grown(1))) return 0;
  return carve(level, *corridor) + carve(level, room);
}

/// A corridor that saves none only doubles one that is already there.
bool saves_steps(const Level& level, const Corridor& corridor) {
  const auto steps_through = std::ssize(corridor.tiles) + 1;
  const DistanceMap as_near =
      flood(level.bounds(), {&corridor.from, 1}, [&](Point /*from*/, Point tile, int steps) {
        return steps <= steps_through && level.is_walkable(tile);
      });
  return as_near[corridor.beyond()] == kUnreachable;
}

bool try_loop(Level& level, const RoomsOptions& options, Dice& dice) {
  const Rect room = dice.pick(level.rooms).area;
  const std::optional<Corridor> corridor =
      bore(level, room, (2 * options.corridor.most) + 4, kMilli * 2 / 3, dice);
  if (!corridor || !level.is_walkable(corridor->beyond())) return false;
  if (!saves_steps(level, *corridor)) return false;
  carve(level, *corridor);
  return true;
}

bool try_dead_end(Level& level, const RoomsOptions& options, Dice& dice) {
  const Rect room = dice.pick(level.rooms).area;
  const int length = std::max(roll(options.corridor, dice), kShortestDeadEnd);
  const std::optional<Corridor> corridor = bore(level, room, length, kMilli, dice);
  if (!corridor || !is_solid(level, Rect::of(corridor->tiles.back()).grown(1))) return false;
  carve(level, *corridor);
  return true;
}

/// Returns how many of the features found a place.
template <class TryFeature>
int dig_up_to(int wanted, TryFeature try_feature) {
  int dug = 0;
  for (int failures = 0; failures < kTriesPerFeature && dug < wanted;) {
    const bool fitted = try_feature();
    failures = fitted ? 0 : failures + 1;
    dug += fitted ? 1 : 0;
  }
  return dug;
}

}  // namespace

Level dig_rooms(const RoomsOptions& options, Dice& dice) {
  Level level = Level::of_rock(options.width, options.height);
  Rect first = roll_size(options, dice);
  first.x = dice.between(1, options.width - 1 - first.w);
  first.y = dice.between(1, options.height - 1 - first.h);

  const int wanted = level.bounds().area() * options.dug_milli / kMilli * kTreeShareMilli / kMilli;
  const int wanted_spread = options.shortest_route() * 3 / 2;
  int dug = carve(level, first);
  Rect spread = first;
  for (int failures = 0;
       failures < kTriesPerFeature && (dug < wanted || spread.w + spread.h < wanted_spread);) {
    const int added = try_sprout(level, options, dice);
    failures = added == 0 ? failures + 1 : 0;
    dug += added;
    spread = spread.joined(level.rooms.back().area);
  }
  return level;
}

int dig_loops(Level& level, const RoomsOptions& options, Dice& dice) {
  const int wanted = 1 + (static_cast<int>(level.rooms.size()) / kRoomsPerExtraLoop);
  return dig_up_to(wanted, [&] { return try_loop(level, options, dice); });
}

void dig_dead_ends(Level& level, const RoomsOptions& options, Dice& dice) {
  const int wanted = static_cast<int>(level.rooms.size()) * options.dead_ends_milli / kMilli;
  dig_up_to(wanted, [&] { return try_dead_end(level, options, dice); });
}

}  // namespace fairdelve::game::rooms
