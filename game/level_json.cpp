#include <string>

#include <nlohmann/json.hpp>

#include "game/level.hpp"

namespace fairdelve::game {
namespace {

base::Json rows_to_json(const Grid<Tile>& tiles) {
  base::Json rows = base::Json::array();
  for (int y = 0; y < tiles.bounds().h; ++y) {
    std::string row(tiles.bounds().w, ' ');
    for (int x = 0; x < tiles.bounds().w; ++x) row[x] = static_cast<char>(tiles[{x, y}]);
    rows.push_back(std::move(row));
  }
  return rows;
}

base::Json heights_to_json(const Heights& heights) {
  base::Json rows = base::Json::array();
  for (const Point tile : heights.bounds()) {
    if (tile.x == 0) rows.emplace_back(base::Json::array());
    rows.back().emplace_back(int{heights[tile]});
  }
  return rows;
}

base::Json entry_for(const PlacedMonster& monster) {
  base::Json entry;
  entry["kind"] = name_of(monster.kind);
  entry["at"] = point_to_json(monster.at);
  if (monster.kind == MonsterKind::mob) {
    entry["beat"] = base::Json::array({point_to_json(monster.beat.from), point_to_json(monster.beat.to)});
  }
  return entry;
}

base::Json entry_for(const Room& room) {
  base::Json entry;
  entry["kind"] = room.kind;
  entry["x"] = room.area.x;
  entry["y"] = room.area.y;
  entry["w"] = room.area.w;
  entry["h"] = room.area.h;
  if (room.light) entry["light"] = *room.light;
  return entry;
}

base::Json entry_for(const Loot& loot) {
  base::Json entry;
  entry["kind"] = name_of(loot.kind);
  entry["at"] = point_to_json(loot.at);
  entry["value"] = loot.value;
  entry["rarity"] = name_of(loot.rarity);
  return entry;
}

base::Json entry_for(const Piece& piece) {
  base::Json entry;
  entry["kind"] = piece.kind;
  entry["at"] = point_to_json(piece.at);
  return entry;
}

base::Json entry_for(Point point) {
  return point_to_json(point);
}

template <class Item>
base::Json list_of(const std::vector<Item>& items) {
  base::Json list = base::Json::array();
  for (const Item& item : items) list.push_back(entry_for(item));
  return list;
}

}  // namespace

base::Json level_to_json(const Level& level) {
  base::Json json;
  json["width"] = level.bounds().w;
  json["height"] = level.bounds().h;
  json["rows"] = rows_to_json(level.tiles);
  json["entrance"] = point_to_json(level.entrance);
  json["exit"] = point_to_json(level.exit);
  json["treasure"] = point_to_json(level.treasure);
  json["monsters"] = list_of(level.monsters);
  json["rooms"] = list_of(level.rooms);
  for (const Loot& loot : level.loot) {
    json[loot.kind == LootKind::meat ? "meat" : "loot"].push_back(entry_for(loot));
  }
  if (!level.safe_exits.empty()) json["safeExits"] = list_of(level.safe_exits);
  if (level.turn_limit) json["turnLimit"] = *level.turn_limit;
  if (!level.theme.empty()) json["theme"] = level.theme;
  if (level.has_heights()) json["heights"] = heights_to_json(level.heights);
  if (!level.interior.empty()) json["interior"] = list_of(level.interior);
  if (level.paint) json["paint"] = {{"wall", level.paint->wall}, {"floor", level.paint->floor}};
  return json;
}

base::Json point_to_json(std::optional<Point> point) {
  return point ? base::Json::array({point->x, point->y}) : base::Json();
}

}  // namespace fairdelve::game
