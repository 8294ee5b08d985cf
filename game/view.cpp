#include "game/view.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "game/engine.hpp"
#include "game/sight.hpp"

namespace fairdelve::game {
namespace {

/// Copies the cells of the tiles that `seen` shows, and grows `onto` to hold them. Returns whether any
/// changed.
template <class Cell>
bool merge(const Grid<Cell>& from, const TileMap& seen, Grid<Cell>& onto, Cell unseen) {
  if (from.bounds().area() == 0) return false;
  if (!onto.bounds().contains(from.bounds())) onto.grow_to(onto.bounds().joined(from.bounds()), unseen);
  const Rect box = from.bounds();
  int changes = 0;
  for (int y = box.y; y <= box.bottom(); ++y) {
    const char* marks = &seen[{box.x, y}];
    const Cell* fresh = &from[{box.x, y}];
    Cell* known = &onto[{box.x, y}];
    for (int x = 0; x < box.w; ++x) {
      const Cell cell = marks[x] == kUnseen ? known[x] : fresh[x];
      changes += std::exchange(known[x], cell) == cell ? 0 : 1;
    }
  }
  return changes > 0;
}

SeenMonster sight_of(const World& world, std::size_t index, const TileMap& tiles, const MonsterRules& rules) {
  SeenMonster seen{.kind = world.monsters[index].kind, .at = world.monsters[index].at};
  if (seen.kind != MonsterKind::mob) return seen;
  const PlacedMonster& mob = world.floor.level.monsters[index];
  const Point next = mob_position(mob, world.turns + 1, rules);
  for (const Point tile : mob.beat.tiles()) {
    if (tiles.at_or(tile, kUnseen) == kUnseen) continue;
    seen.beat.push_back(tile);
    if (tile == next) seen.next = next;
  }
  return seen;
}

/// The other seats that are in play on its depth.
std::vector<SeenRival> company_of(const Engine& engine, int seat) {
  std::vector<SeenRival> company;
  const std::vector<Seat>& seats = engine.seats();
  for (int other = 0; other < std::ssize(seats); ++other) {
    if (other == seat || seats[other].outcome || seats[other].depth != seats[seat].depth) continue;
    company.push_back({other, seats[other].at});
  }
  return company;
}

std::vector<Point> tiles_seen_by(const Engine& engine, int seat, std::span<const SeenRival> company) {
  const Level& level = engine.world_of(seat).floor.level;
  std::vector<Point> seen = sight_of_player(level, engine.seats()[seat].at);
  if (!engine.rules().is_mode(Mode::coop)) return seen;
  for (const SeenRival& mate : company) {
    std::ranges::copy(sight_of_player(level, mate.at), std::back_inserter(seen));
  }
  return seen;
}

Rect box_around(std::span<const Point> tiles) {
  Point first = tiles.front();
  Point last = first;
  for (const Point tile : tiles) {
    first = {std::min(first.x, tile.x), std::min(first.y, tile.y)};
    last = {std::max(last.x, tile.x), std::max(last.y, tile.y)};
  }
  return Rect::of(first).joined(Rect::of(last));
}

}  // namespace

char mark_of(const Level& level, Point tile) {
  if (tile == level.entrance) return kEntranceMark;
  if (tile == level.exit) return kExitMark;
  if (level.is_safe_exit(tile)) return kSafeExitMark;
  if (tile == level.treasure) return kTreasureMark;
  return static_cast<char>(level.tiles[tile]);
}

SeatView view_of(const Engine& engine, int seat) {
  const Seat& player = engine.seats()[seat];
  const World& world = engine.world_of(seat);
  const Level& level = world.floor.level;
  std::vector<SeenRival> company = company_of(engine, seat);
  const std::vector<Point> seen = tiles_seen_by(engine, seat, company);
  const Rect box = box_around(seen);

  SeatView view{.turn = engine.turn(),
                .depth = player.depth,
                .max_depth = engine.rules().max_depth,
                .at = player.at,
                .has_treasure = player.has_treasure,
                .tiles = {box, kUnseen},
                .loot_value = player.loot_value,
                .is_hidden = level.tiles[player.at] == Tile::bush,
                .theme = std::string(level.theme),
                .paint = level.paint};
  if (const Room* room = level.room_at(player.at)) view.light = room->light;
  if (level.turn_limit) view.turns_left = *level.turn_limit - player.turns_on_level;
  for (const Point tile : seen) view.tiles[tile] = mark_of(level, tile);
  if (level.has_heights()) {
    view.heights = {box, 0};
    for (const Point tile : seen) view.heights[tile] = level.heights[tile];
  }

  const auto shows = [&view](Point tile) { return view.tiles.at_or(tile, kUnseen) != kUnseen; };
  for (std::size_t i = 0; i < world.monsters.size(); ++i) {
    if (shows(world.monsters[i].at)) {
      view.monsters.push_back(sight_of(world, i, view.tiles, engine.rules().monster));
    }
  }
  std::ranges::copy_if(level.interior, std::back_inserter(view.interior), shows, &Piece::at);
  if (world.was_stocked) {
    std::ranges::copy_if(level.loot, std::back_inserter(view.loot.emplace()), shows, &Loot::at);
  }
  if (engine.rules().match) {
    std::erase_if(company, [&shows](const SeenRival& rival) { return !shows(rival.at); });
    view.rivals = std::move(company);
  }
  return view;
}

bool Explored::add(const SeatView& view) {
  if (is_of_another_depth_than(view)) *this = {};
  depth_ = view.depth;
  merge(view.heights, view.tiles, heights_, std::int8_t{0});
  return merge(view.tiles, view.tiles, tiles_, kUnseen);
}

bool Explored::heights_allow(Point from, Point to) const {
  constexpr char kStair = static_cast<char>(Tile::stair);
  return can_climb(heights_.at_or(to, 0) - heights_.at_or(from, 0),
                   tiles_[from] == kStair || tiles_[to] == kStair);
}

}  // namespace fairdelve::game
