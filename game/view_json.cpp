#include "game/view_json.hpp"

#include <iterator>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "game/common_options.hpp"
#include "game/engine.hpp"

namespace fairdelve::game {
namespace {

/// Far beyond any level. It keeps a false view from claiming all memory.
constexpr int kMaxCoordinate = 1023;

// No tile's character needs escaping.
void append_tile_map(std::string& json, const TileMap& tiles) {
  const Rect box = tiles.bounds();
  fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"({{"x":{},"y":{},"rows":[)"), box.x, box.y);
  for (int y = box.y; y <= box.bottom(); ++y) {
    json += y == box.y ? "\"" : ",\"";
    json.append(&tiles[{box.x, y}], box.w);
    json += '"';
  }
  json += "]}";
}

/// To a list that has been opened.
void append_monster(std::string& json, const PlacedMonster& monster) {
  if (json.back() != '[') json += ',';
  fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"({{"kind":"{}","x":{},"y":{}}})"),
                 name_of(monster.kind), monster.at.x, monster.at.y);
}

Point read_point(const base::JsonField& json) {
  const int x = json["x"].small_integer(0, kMaxCoordinate);
  return {x, json["y"].small_integer(0, kMaxCoordinate)};
}

PlacedMonster read_monster(const base::JsonField& json) {
  const auto kind = monster_kind_named(json["kind"].text());
  if (!kind) json["kind"].reject("a known kind of monster");
  return {*kind, read_point(json)};
}

}  // namespace

std::string tile_map_json(const TileMap& tiles) {
  std::string json;
  append_tile_map(json, tiles);
  return json;
}

std::string view_json(const SeatView& view) {
  std::string json;
  json.reserve(200 + view.tiles.bounds().grown(2).area());
  fmt::format_to(
      std::back_inserter(json),
      FMT_COMPILE(
          R"({{"turn":{},"depth":{},"maxDepth":{},"player":{{"x":{},"y":{},"hasTreasure":{}}},"monsters":[)"),
      view.turn, view.depth, view.max_depth, view.at.x, view.at.y, view.has_treasure);
  for (const PlacedMonster& monster : view.monsters) append_monster(json, monster);
  json += R"(],"view":)";
  append_tile_map(json, view.tiles);
  json += '}';
  return json;
}

std::string world_json(const World& world) {
  std::string json = R"({"monsters":[)";
  for (const Monster& monster : world.monsters) append_monster(json, {monster.kind, monster.at});
  const std::optional<Point> treasure = world.floor.level.treasure;
  return json + fmt::format(R"(],"treasure":{}}})",
                            treasure ? fmt::format("[{},{}]", treasure->x, treasure->y) : "null");
}

TileMap read_tile_map(const base::JsonField& json) {
  const Point corner = read_point(json);
  const std::vector<base::JsonField> rows = json["rows"].items();
  const std::size_t width = rows.empty() ? 0 : rows.front().text().size();
  if (width == 0 || width > kMaxCoordinate || rows.size() > kMaxCoordinate) {
    json["rows"].reject("a box of tiles");
  }

  TileMap tiles({corner.x, corner.y, static_cast<int>(width), static_cast<int>(rows.size())}, kUnseen);
  Point start = corner;
  for (const base::JsonField& row : rows) {
    if (row.text().size() != width) row.reject("as long as the first row");
    row.text().copy(&tiles[start], width);
    ++start.y;
  }
  return tiles;
}

SeatView read_view(const base::JsonField& json) {
  const base::JsonField player = json["player"];
  SeatView view;
  view.turn = json["turn"].small_integer(0, kMaxTurns);
  view.depth = json["depth"].small_integer(1, options::kLevels.max);
  view.max_depth = json["maxDepth"].small_integer(1, options::kLevels.max);
  view.at = read_point(player);
  view.has_treasure = player["hasTreasure"].boolean();
  view.tiles = read_tile_map(json["view"]);
  for (const base::JsonField& monster : json["monsters"].items()) {
    view.monsters.push_back(read_monster(monster));
  }
  return view;
}

}  // namespace fairdelve::game
