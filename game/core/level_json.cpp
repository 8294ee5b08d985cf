// Written straight to text, with the keys in canonical order, since every deal pays for it.

#include <string>

#include <nlohmann/json.hpp>

#include "game/core/level.hpp"

namespace fairdelve::game {
namespace {

void write_placed(base::JsonWriter& json, const PlacedMonster& monster) {
  json.member("at", monster.at);
  if (monster.kind == MonsterKind::mob) json.list("beat", std::array{monster.beat.from, monster.beat.to});
  json.member("kind", name_of(monster.kind));
}

void write_placed(base::JsonWriter& json, const Room& room) {
  json.member("h", room.area.h).member("kind", room.kind).member_if_any("light", room.light);
  json.member("w", room.area.w).member("x", room.area.x).member("y", room.area.y);
}

void write_placed(base::JsonWriter& json, const Loot& loot) {
  json.member("at", loot.at).member("kind", name_of(loot.kind));
  json.member("rarity", name_of(loot.rarity)).member("value", loot.value);
}

void write_placed(base::JsonWriter& json, const Piece& piece) {
  json.member("at", piece.at).member("kind", piece.kind);
}

template <class Item>
void write_all_placed(base::JsonWriter& json, std::string_view key, const std::vector<Item>& items) {
  json.key(key).open_list();
  for (const Item& item : items) {
    write_placed(json.open_object(), item);
    json.close_object();
  }
  json.close_list();
}

void write_loot_lists(base::JsonWriter& json, const std::vector<Loot>& all) {
  std::vector<Loot> loot;
  std::vector<Loot> meat;
  for (const Loot& piece : all) (piece.kind == LootKind::meat ? meat : loot).push_back(piece);
  if (!loot.empty()) write_all_placed(json, "loot", loot);
  if (!meat.empty()) write_all_placed(json, "meat", meat);
}

void write_rows(base::JsonWriter& json, const Grid<Tile>& tiles) {
  json.rows("rows", {reinterpret_cast<const char*>(tiles.cells().data()), tiles.cells().size()},
            tiles.bounds().w);
}

}  // namespace

void write_json(base::JsonWriter& json, Point point) {
  json.open_list().value(point.x).value(point.y).close_list();
}

void write_heights(base::JsonWriter& json, const Heights& heights) {
  const Rect box = heights.bounds();
  if (box.area() == 0) return;
  json.key("heights").open_list();
  for (int y = box.y; y <= box.bottom(); ++y) {
    json.open_list();
    for (int x = box.x; x <= box.right(); ++x) json.value(int{heights[{x, y}]});
    json.close_list();
  }
  json.close_list();
}

std::string level_json(const Level& level) {
  base::JsonWriter json;
  json.open_object().member("entrance", level.entrance).member("exit", level.exit);
  json.member("height", level.bounds().h);
  write_heights(json, level.heights);
  if (!level.interior.empty()) write_all_placed(json, "interior", level.interior);
  write_loot_lists(json, level.loot);
  write_all_placed(json, "monsters", level.monsters);
  if (const std::optional<Paint>& paint = level.paint) {
    json.key("paint").open_object().member("floor", paint->floor).member("wall", paint->wall).close_object();
  }
  write_all_placed(json, "rooms", level.rooms);
  write_rows(json, level.tiles);
  if (!level.safe_exits.empty()) json.list("safeExits", level.safe_exits);
  json.member_unless_empty("theme", level.theme);
  json.member("treasure", level.treasure).member_if_any("turnLimit", level.turn_limit);
  return json.member("width", level.bounds().w).close_object().str();
}

base::Json level_to_json(const Level& level) {
  return base::Json::parse(level_json(level));
}

base::Json point_to_json(std::optional<Point> point) {
  return point ? base::Json::array({point->x, point->y}) : base::Json();
}

}  // namespace fairdelve::game
