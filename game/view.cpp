#include "game/view.hpp"

#include "game/engine.hpp"
#include "game/sight.hpp"

namespace fairdelve::game {
namespace {

void copy_seen(const TileMap& from, TileMap& onto) {
  for (const Point tile : from.bounds()) {
    if (from[tile] != kUnseen) onto[tile] = from[tile];
  }
}

}  // namespace

char mark_of(const Level& level, Point tile) {
  if (tile == level.entrance) return kEntranceMark;
  if (tile == level.exit) return kExitMark;
  if (tile == level.treasure) return kTreasureMark;
  return static_cast<char>(level.tiles[tile]);
}

SeatView view_of(const Engine& engine, int seat) {
  const Seat& player = engine.seats()[seat];
  const World& world = engine.world_of(seat);
  const std::vector<Point> seen = tiles_in_sight(world.floor.level, player.at, kSightRadius);
  Rect box;
  for (const Point tile : seen) box = box.joined(Rect::of(tile));

  SeatView view{.turn = engine.turn(),
                .depth = player.depth,
                .max_depth = engine.rules().max_depth,
                .at = player.at,
                .has_treasure = player.has_treasure,
                .tiles = {box, kUnseen}};
  for (const Point tile : seen) view.tiles[tile] = mark_of(world.floor.level, tile);
  for (const Monster& monster : world.monsters) {
    if (view.tiles.at_or(monster.at, kUnseen) != kUnseen) view.monsters.push_back({monster.kind, monster.at});
  }
  return view;
}

void Explored::add(const SeatView& view) {
  if (view.depth != depth_) *this = {view.depth, {}};
  if (!tiles_.bounds().contains(view.tiles.bounds())) {
    TileMap larger(tiles_.bounds().joined(view.tiles.bounds()), kUnseen);
    copy_seen(tiles_, larger);
    tiles_ = std::move(larger);
  }
  copy_seen(view.tiles, tiles_);
}

}  // namespace fairdelve::game
