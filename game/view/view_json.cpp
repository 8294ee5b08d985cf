#include "game/view/view_json.hpp"

#include "game/play/engine.hpp"

namespace fairdelve::game {
namespace {

base::JsonWriter& write_place(base::JsonWriter& json, Point at) {
  return json.member("x", at.x).member("y", at.y);
}

void write_tile_map(base::JsonWriter& json, const TileMap& tiles, const Heights& heights) {
  const Rect box = tiles.bounds();
  write_heights(json, heights);
  json.rows("rows", {tiles.cells().data(), tiles.cells().size()}, box.w);
  write_place(json, {box.x, box.y});
}

void write_interior(base::JsonWriter& json, std::span<const Piece> pieces) {
  if (pieces.empty()) return;
  json.key("interior").open_list();
  for (const Piece& piece : pieces) {
    write_place(json.open_object().member("kind", piece.kind), piece.at).close_object();
  }
  json.close_list();
}

void write_monster(base::JsonWriter& json, const SeenMonster& monster) {
  json.open_object();
  if (!monster.beat.empty()) json.list("beat", monster.beat);
  json.member("kind", name_of(monster.kind)).member_if_any("next", monster.next);
  write_place(json, monster.at).close_object();
}

void write_loot(base::JsonWriter& json, std::span<const Loot> all) {
  json.key("loot").open_list();
  for (const Loot& loot : all) {
    json.open_object().member("kind", name_of(loot.kind)).member("rarity", name_of(loot.rarity));
    write_place(json.member("value", loot.value), loot.at).close_object();
  }
  json.close_list();
}

void write_player(base::JsonWriter& json, const SeatView& view) {
  json.key("player").open_object().member("hasTreasure", view.has_treasure).flag("hidden", view.is_hidden);
  if (view.loot_value > 0) json.member("score", view.loot_value);
  write_place(json, view.at).close_object();
}

void write_rivals(base::JsonWriter& json, std::span<const SeenRival> rivals) {
  json.key("rivals").open_list();
  for (const SeenRival& rival : rivals) {
    write_place(json.open_object().member("seat", rival.seat), rival.at).close_object();
  }
  json.close_list();
}

}  // namespace

std::string explored_json(const Explored& explored, const Level& level) {
  base::JsonWriter json;
  write_tile_map(json.open_object(), explored.tiles(), explored.heights());
  if (!explored.loot().empty()) write_loot(json, explored.loot());
  write_interior(json, explored.interior_of(level));
  return json.close_object().str();
}

void write_json(base::JsonWriter& json, const World& world) {
  json.open_object().key("monsters").open_list();
  for (const Monster& monster : world.monsters) write_monster(json, {monster.kind, monster.at});
  write_loot(json.close_list(), world.floor.level.loot);
  json.member("treasure", world.floor.level.treasure).close_object();
}

void write_view(base::JsonWriter& json, const SeatView& view) {
  json.member("depth", view.depth);
  write_interior(json, view.interior);
  json.member_if_any("light", view.light);
  if (view.loot) write_loot(json, *view.loot);
  json.member("maxDepth", view.max_depth).key("monsters").open_list();
  for (const SeenMonster& monster : view.monsters) write_monster(json, monster);
  json.close_list();
  if (const std::optional<Paint>& paint = view.paint) {
    json.key("paint").open_object().member("floor", paint->floor).member("wall", paint->wall).close_object();
  }
  write_player(json, view);
  if (view.rivals) write_rivals(json, *view.rivals);
  json.member_unless_empty("theme", view.theme);
  json.member("turn", view.turn).member_if_any("turnsLeft", view.turns_left);
  write_tile_map(json.key("view").open_object(), view.tiles, view.heights);
  json.close_object();
}

void write_standing(base::JsonWriter& json, const Standing& standing) {
  json.member("depth", standing.depth)
      .member("treasure", standing.has_treasure)
      .member("score", standing.score);
  json.member("outcome", standing.outcome ? std::optional(name_of(*standing.outcome)) : std::nullopt);
  json.member("place", standing.place);
}

std::string view_json(const SeatView& view) {
  base::JsonWriter json;
  write_view(json.open_object(), view);
  return json.close_object().str();
}

}  // namespace fairdelve::game
