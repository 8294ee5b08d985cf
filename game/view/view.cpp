#include "game/view/view.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <boost/container/static_vector.hpp>

#include "game/play/engine.hpp"
#include "game/play/sight.hpp"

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

/// Writes over `seen`, so that a mob that stays in sight keeps the memory of its beat.
void look_at_monster(const World& world, std::size_t index, const TileMap& tiles, const MonsterRules& rules,
                     SeenMonster& seen) {
  seen.kind = world.monsters[index].kind;
  seen.at = world.monsters[index].at;
  seen.beat.clear();
  seen.next.reset();
  if (seen.kind != MonsterKind::mob) return;
  const PlacedMonster& mob = world.floor.level.monsters[index];
  const Point next = mob_position(mob, world.turns + 1, rules);
  for (const Point tile : mob.beat.tiles()) {
    if (tiles.at_or(tile, kUnseen) == kUnseen) continue;
    seen.beat.push_back(tile);
    if (tile == next) seen.next = next;
  }
}

using Company = boost::container::static_vector<SeenRival, kMaxSeats>;

/// The other seats that are in play on its depth.
Company company_of(const Engine& engine, int seat) {
  Company company;
  const std::vector<Seat>& seats = engine.seats();
  for (int other = 0; other < std::ssize(seats); ++other) {
    if (other == seat || seats[other].outcome || seats[other].depth != seats[seat].depth) continue;
    company.push_back({other, seats[other].at});
  }
  return company;
}

/// The tiles and their heights, without the marks.
void look_around(const Level& level, Point eye, std::span<const SeenRival> mates, SeatView& view) {
  boost::container::static_vector<Sight, kMaxSeats> sights;
  sights.emplace_back(level, eye);
  for (const SeenRival& mate : mates) sights.emplace_back(level, mate.at);
  Rect box;
  for (const Sight& sight : sights) box = box.joined(sight.bounds());

  view.tiles.reset(box, kUnseen);
  view.heights.reset(level.has_heights() ? box : Rect{}, 0);
  for (const Sight& sight : sights) {
    sight.copy(level.tiles, view.tiles);
    if (level.has_heights()) sight.copy(level.heights, view.heights);
  }
}

/// Empty, and still with its memory, or nothing if it isn't wanted.
template <class Item>
void start_list(std::optional<std::vector<Item>>& list, bool is_wanted) {
  if (!is_wanted) {
    list.reset();
  } else if (list) {
    list->clear();
  } else {
    list.emplace();
  }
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
  SeatView view;
  look(engine, seat, view);
  return view;
}

void look(const Engine& engine, int seat, SeatView& view) {
  const Seat& player = engine.seats()[seat];
  const World& world = engine.world_of(seat);
  const Level& level = world.floor.level;
  view.turn = engine.turn();
  view.depth = player.depth;
  view.max_depth = engine.rules().max_depth;
  view.at = player.at;
  view.has_treasure = player.has_treasure;
  view.loot_value = player.loot_value;
  view.is_hidden = level.tiles[player.at] == Tile::bush;
  view.theme = level.theme;
  view.paint = level.paint;
  const Room* room = level.room_at(player.at);
  view.light = room != nullptr ? room->light : std::nullopt;
  view.turns_left = level.turn_limit;
  if (view.turns_left) *view.turns_left -= player.turns_on_level;

  const Company company = company_of(engine, seat);
  look_around(level, player.at, {company.data(), engine.rules().mode().shares_sight ? company.size() : 0},
              view);
  const auto shows = [&view](Point tile) { return view.tiles.at_or(tile, kUnseen) != kUnseen; };
  const auto mark = [&](Point tile) {
    if (shows(tile)) view.tiles[tile] = mark_of(level, tile);
  };
  for (const Point tile : {level.entrance, level.exit, level.treasure.value_or(level.exit)}) mark(tile);
  std::ranges::for_each(level.safe_exits, mark);

  std::size_t in_view = 0;
  for (std::size_t i = 0; i < world.monsters.size(); ++i) {
    if (!shows(world.monsters[i].at)) continue;
    if (in_view == view.monsters.size()) view.monsters.emplace_back();
    look_at_monster(world, i, view.tiles, engine.rules().monster, view.monsters[in_view++]);
  }
  view.monsters.resize(in_view);
  view.interior.clear();
  std::ranges::copy_if(level.interior, std::back_inserter(view.interior), shows, &Piece::at);
  start_list(view.loot, world.was_stocked);
  if (view.loot) std::ranges::copy_if(level.loot, std::back_inserter(*view.loot), shows, &Loot::at);
  start_list(view.rivals, engine.rules().match.has_value());
  if (view.rivals) std::ranges::copy_if(company, std::back_inserter(*view.rivals), shows, &SeenRival::at);
}

bool is_clear(const SeatView& view) {
  return std::ranges::none_of(view.monsters, can_catch, &SeenMonster::kind);
}

bool Explored::add(const SeatView& view) {
  if (is_of_another_depth_than(view)) *this = {};
  depth_ = view.depth;
  if (view.loot) {
    std::erase_if(loot_, [&view](const Loot& loot) { return view.tiles.at_or(loot.at, kUnseen) != kUnseen; });
    loot_.insert(loot_.end(), view.loot->begin(), view.loot->end());
  }
  merge(view.heights, view.tiles, heights_, std::int8_t{0});
  return merge(view.tiles, view.tiles, tiles_, kUnseen);
}

std::vector<Piece> Explored::interior_of(const Level& level) const {
  std::vector<Piece> known;
  const auto was_seen = [this](Point tile) { return tiles_.at_or(tile, kUnseen) != kUnseen; };
  std::ranges::copy_if(level.interior, std::back_inserter(known), was_seen, &Piece::at);
  return known;
}

bool Explored::heights_allow(Point from, Point to) const {
  constexpr char kStair = static_cast<char>(Tile::stair);
  return can_climb(heights_.at_or(to, 0) - heights_.at_or(from, 0),
                   tiles_[from] == kStair || tiles_[to] == kStair);
}

}  // namespace fairdelve::game
