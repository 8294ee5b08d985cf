// Written straight to text, with the keys in canonical order, since every deal pays for it.

#include <iterator>
#include <string>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "game/level.hpp"

namespace fairdelve::game {
namespace {

void append_entry(std::string& json, Point point) {
  append_point(json, point);
}

void append_entry(std::string& json, const PlacedMonster& monster) {
  append_entry(json += R"({"at":)", monster.at);
  if (monster.kind == MonsterKind::mob) {
    append_entry(json += R"(,"beat":[)", monster.beat.from);
    append_entry(json += ',', monster.beat.to);
    json += ']';
  }
  fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"(,"kind":"{}"}})"), name_of(monster.kind));
}

void append_entry(std::string& json, const Room& room) {
  const auto out = std::back_inserter(json);
  fmt::format_to(out, FMT_COMPILE(R"({{"h":{},"kind":)"), room.area.h);
  base::append_json_string(json, room.kind);
  if (room.light) fmt::format_to(out, FMT_COMPILE(R"(,"light":{})"), *room.light);
  fmt::format_to(out, FMT_COMPILE(R"(,"w":{},"x":{},"y":{}}})"), room.area.w, room.area.x, room.area.y);
}

void append_entry(std::string& json, const Loot& loot) {
  append_entry(json += R"({"at":)", loot.at);
  fmt::format_to(std::back_inserter(json), FMT_COMPILE(R"(,"kind":"{}","rarity":"{}","value":{}}})"),
                 name_of(loot.kind), name_of(loot.rarity), loot.value);
}

void append_entry(std::string& json, const Piece& piece) {
  append_entry(json += R"({"at":)", piece.at);
  base::append_json_string(json += R"(,"kind":)", piece.kind);
  json += '}';
}

enum class IfEmpty : bool { left_out, kept };

template <class Item>
void append_list(std::string& json, std::string_view key, const std::vector<Item>& items, IfEmpty if_empty) {
  if (items.empty() && if_empty == IfEmpty::left_out) return;
  json.append(",\"").append(key).append("\":[");
  for (const Item& item : items) append_entry(json.back() == '[' ? json : json += ',', item);
  json += ']';
}

void append_loot_lists(std::string& json, const std::vector<Loot>& all) {
  std::vector<Loot> loot;
  std::vector<Loot> meat;
  for (const Loot& piece : all) (piece.kind == LootKind::meat ? meat : loot).push_back(piece);
  append_list(json, "loot", loot, IfEmpty::left_out);
  append_list(json, "meat", meat, IfEmpty::left_out);
}

// No tile's character needs escaping.
void append_rows(std::string& json, const Grid<Tile>& tiles) {
  const Rect box = tiles.bounds();
  json += R"(,"rows":[)";
  for (int y = 0; y < box.h; ++y) {
    json += y == 0 ? "\"" : ",\"";
    json.append(reinterpret_cast<const char*>(&tiles[{0, y}]), box.w);
    json += '"';
  }
  json += ']';
}

}  // namespace

void append_point(std::string& json, Point point) {
  fmt::format_to(std::back_inserter(json), FMT_COMPILE("[{},{}]"), point.x, point.y);
}

void append_heights_member(std::string& json, const Heights& heights) {
  const Rect box = heights.bounds();
  if (box.area() == 0) return;
  json += R"(,"heights":[)";
  for (const Point tile : box) {
    if (json.back() != '[') json += ',';
    if (tile.x == box.x) json += '[';
    fmt::format_to(std::back_inserter(json), FMT_COMPILE("{}"), int{heights[tile]});
    if (tile.x == box.right()) json += ']';
  }
  json += ']';
}

std::string level_json(const Level& level) {
  std::string json = R"({"entrance":)";
  json.reserve(1024 + level.bounds().grown(2).area());
  const auto out = std::back_inserter(json);
  append_entry(json, level.entrance);
  append_entry(json += R"(,"exit":)", level.exit);
  fmt::format_to(out, FMT_COMPILE(R"(,"height":{})"), level.bounds().h);
  append_heights_member(json, level.heights);
  append_list(json, "interior", level.interior, IfEmpty::left_out);
  append_loot_lists(json, level.loot);
  append_list(json, "monsters", level.monsters, IfEmpty::kept);
  if (level.paint) {
    base::append_json_string(json += R"(,"paint":{"floor":)", level.paint->floor);
    base::append_json_string(json += R"(,"wall":)", level.paint->wall);
    json += '}';
  }
  append_list(json, "rooms", level.rooms, IfEmpty::kept);
  append_rows(json, level.tiles);
  append_list(json, "safeExits", level.safe_exits, IfEmpty::left_out);
  if (!level.theme.empty()) base::append_json_string(json += R"(,"theme":)", level.theme);
  json += R"(,"treasure":)";
  if (level.treasure) {
    append_entry(json, *level.treasure);
  } else {
    json += "null";
  }
  if (level.turn_limit) fmt::format_to(out, FMT_COMPILE(R"(,"turnLimit":{})"), *level.turn_limit);
  fmt::format_to(out, FMT_COMPILE(R"(,"width":{}}})"), level.bounds().w);
  return json;
}

base::Json level_to_json(const Level& level) {
  return base::Json::parse(level_json(level));
}

base::Json point_to_json(std::optional<Point> point) {
  return point ? base::Json::array({point->x, point->y}) : base::Json();
}

}  // namespace fairdelve::game
