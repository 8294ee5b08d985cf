#include "game/view_json.hpp"

#include <iterator>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "base/canonical_json.hpp"
#include "game/engine.hpp"

namespace fairdelve::game {
namespace {

/// In a list that has been opened.
void begin_item(std::string& json) {
  if (json.back() != '[') json += ',';
}

// No tile's character needs escaping.
void append_tile_map(std::string& json, const TileMap& tiles, const Heights& heights) {
  const Rect box = tiles.bounds();
  fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"({{"x":{},"y":{},"rows":[)"), box.x, box.y);
  for (int y = box.y; y <= box.bottom(); ++y) {
    json += y == box.y ? "\"" : ",\"";
    json.append(&tiles[{box.x, y}], box.w);
    json += '"';
  }
  json += ']';
  append_heights_member(json, heights);
  json += '}';
}

void append_looks(std::string& json, const SeatView& view) {
  if (!view.theme.empty()) base::append_json_string(json += R"(,"theme":)", view.theme);
  if (view.light) fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"(,"light":{})"), *view.light);
  if (view.paint) {
    base::append_json_string(json += R"(,"paint":{"wall":)", view.paint->wall);
    base::append_json_string(json += R"(,"floor":)", view.paint->floor);
    json += '}';
  }
  if (view.interior.empty()) return;
  json += R"(,"interior":[)";
  for (const Piece& piece : view.interior) {
    begin_item(json);
    base::append_json_string(json += R"({"kind":)", piece.kind);
    fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"(,"x":{},"y":{}}})"), piece.at.x, piece.at.y);
  }
  json += ']';
}

void append_monster(std::string& json, const SeenMonster& monster) {
  begin_item(json);
  fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"({{"kind":"{}","x":{},"y":{})"),
                 name_of(monster.kind), monster.at.x, monster.at.y);
  if (!monster.beat.empty()) {
    json += R"(,"beat":[)";
    for (const Point tile : monster.beat) {
      begin_item(json);
      append_point(json, tile);
    }
    json += ']';
  }
  if (monster.next) append_point(json += R"(,"next":)", *monster.next);
  json += '}';
}

void append_loot(std::string& json, std::span<const Loot> all) {
  json += R"(,"loot":[)";
  for (const Loot& loot : all) {
    begin_item(json);
    fmt::format_to(std::back_inserter(json),
                   FMT_COMPILE(R"({{"kind":"{}","x":{},"y":{},"value":{},"rarity":"{}"}})"),
                   name_of(loot.kind), loot.at.x, loot.at.y, loot.value, name_of(loot.rarity));
  }
  json += ']';
}

void append_rivals(std::string& json, std::span<const SeenRival> rivals) {
  json += R"(,"rivals":[)";
  for (const SeenRival& rival : rivals) {
    begin_item(json);
    fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"({{"seat":{},"x":{},"y":{}}})"), rival.seat,
                   rival.at.x, rival.at.y);
  }
  json += ']';
}

}  // namespace

std::string explored_json(const Explored& explored) {
  std::string json;
  append_tile_map(json, explored.tiles(), explored.heights());
  return json;
}

std::string view_json(const SeatView& view) {
  std::string json;
  json.reserve(200 + view.tiles.bounds().grown(2).area());
  const auto out = std::back_inserter(json);
  fmt::format_to(
      out, FMT_COMPILE(R"({{"turn":{},"depth":{},"maxDepth":{},"player":{{"x":{},"y":{},"hasTreasure":{})"),
      view.turn, view.depth, view.max_depth, view.at.x, view.at.y, view.has_treasure);
  if (view.loot_value > 0) fmt::format_to(out, FMT_COMPILE(R"(,"score":{})"), view.loot_value);
  if (view.is_hidden) json += R"(,"hidden":true)";
  json += R"(},"monsters":[)";
  for (const SeenMonster& monster : view.monsters) append_monster(json, monster);
  json += R"(],"view":)";
  append_tile_map(json, view.tiles, view.heights);
  if (view.loot) append_loot(json, *view.loot);
  if (view.turns_left) fmt::format_to(out, FMT_COMPILE(R"(,"turnsLeft":{})"), *view.turns_left);
  append_looks(json, view);
  if (view.rivals) append_rivals(json, *view.rivals);
  json += '}';
  return json;
}

std::string standing_json(const Standing& standing) {
  return fmt::format(FMT_COMPILE(R"({{"depth":{},"treasure":{},"score":{},"outcome":{},"place":{}}})"),
                     standing.depth, standing.has_treasure, standing.score,
                     standing.outcome ? fmt::format(R"("{}")", name_of(*standing.outcome)) : "null",
                     standing.place);
}

std::string world_json(const World& world) {
  std::string json = R"({"monsters":[)";
  for (const Monster& monster : world.monsters) append_monster(json, {monster.kind, monster.at});
  append_loot(json += ']', world.floor.level.loot);
  json += R"(,"treasure":)";
  if (const std::optional<Point> treasure = world.floor.level.treasure) {
    append_point(json, *treasure);
  } else {
    json += "null";
  }
  return json + '}';
}

}  // namespace fairdelve::game
