#include "game/level.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace fairdelve::game {
namespace {

constexpr std::array<std::string_view, 1> kMonsterKindNames{"hunter"};

base::Json rows_to_json(const Grid<Tile>& tiles) {
  base::Json rows = base::Json::array();
  for (int y = 0; y < tiles.bounds().h; ++y) {
    std::string row(tiles.bounds().w, ' ');
    for (int x = 0; x < tiles.bounds().w; ++x) row[x] = static_cast<char>(tiles[{x, y}]);
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

std::string_view name_of(MonsterKind kind) {
  return kMonsterKindNames[static_cast<std::size_t>(kind)];
}

std::optional<MonsterKind> monster_kind_named(std::string_view name) {
  const auto found = std::ranges::find(kMonsterKindNames, name);
  if (found == kMonsterKindNames.end()) return std::nullopt;
  return static_cast<MonsterKind>(found - kMonsterKindNames.begin());
}

base::Json level_to_json(const Level& level) {
  base::Json json;
  json["width"] = level.bounds().w;
  json["height"] = level.bounds().h;
  json["rows"] = rows_to_json(level.tiles);
  json["entrance"] = point_to_json(level.entrance);
  json["exit"] = point_to_json(level.exit);
  json["treasure"] = point_to_json(level.treasure);
  base::Json& monsters = json["monsters"] = base::Json::array();
  for (const PlacedMonster& monster : level.monsters) {
    base::Json& entry = monsters.emplace_back();
    entry["kind"] = name_of(monster.kind);
    entry["at"] = point_to_json(monster.at);
  }
  base::Json& rooms = json["rooms"] = base::Json::array();
  for (const Room& room : level.rooms) {
    base::Json& entry = rooms.emplace_back();
    entry["kind"] = room.kind;
    entry["x"] = room.area.x;
    entry["y"] = room.area.y;
    entry["w"] = room.area.w;
    entry["h"] = room.area.h;
  }
  return json;
}

base::Json point_to_json(std::optional<Point> point) {
  return point ? base::Json::array({point->x, point->y}) : base::Json();
}

}  // namespace fairdelve::game
