#include "game/rules/common_options.hpp"
#include "game/rules/rules.hpp"
#include "game/view/view_json.hpp"

namespace fairdelve::game {
namespace {

/// Far beyond any level. It keeps a false view from claiming all memory.
constexpr int kMaxCoordinate = 1023;
constexpr int kMaxValue = 1'000'000'000;

Point read_point(const base::JsonField& json) {
  const int x = json["x"].small_integer(0, kMaxCoordinate);
  return {x, json["y"].small_integer(0, kMaxCoordinate)};
}

Point read_pair(const base::JsonField& json) {
  const std::vector<base::JsonField> pair = json.items();
  if (pair.size() != 2) json.reject("a pair of numbers");
  const int x = pair[0].small_integer(0, kMaxCoordinate);
  return {x, pair[1].small_integer(0, kMaxCoordinate)};
}

template <class Kind>
Kind read_name(const base::JsonField& json, std::optional<Kind> (*named)(std::string_view)) {
  const std::optional<Kind> kind = named(json.text());
  if (!kind) json.reject("a name that this program knows");
  return *kind;
}

SeenMonster read_monster(const base::JsonField& json) {
  SeenMonster monster{.kind = read_name(json["kind"], monster_kind_named)};
  monster.at = read_point(json);
  if (const auto beat = json.find("beat")) {
    for (const base::JsonField& tile : beat->items()) monster.beat.push_back(read_pair(tile));
  }
  if (const auto next = json.find("next")) monster.next = read_pair(*next);
  return monster;
}

std::vector<SeenRival> read_rivals(const base::JsonField& json) {
  std::vector<SeenRival> rivals;
  for (const base::JsonField& entry : json.items()) {
    rivals.push_back({entry["seat"].small_integer(0, kMaxSeats - 1), read_point(entry)});
  }
  return rivals;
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

Heights read_heights(const base::JsonField& tile_map, Rect box) {
  const auto json = tile_map.find("heights");
  if (!json) return {};
  Heights heights(box, 0);
  const std::vector<base::JsonField> rows = json->items();
  if (std::ssize(rows) != box.h) json->reject("shaped like the rows");
  for (int y = 0; y < box.h; ++y) {
    const std::vector<base::JsonField> row = rows[y].items();
    if (std::ssize(row) != box.w) json->reject("shaped like the rows");
    for (int x = 0; x < box.w; ++x) {
      heights[{box.x + x, box.y + y}] = static_cast<std::int8_t>(row[x].integer(-127, 127));
    }
  }
  return heights;
}

void read_looks(const base::JsonField& json, SeatView& view) {
  if (const auto theme = json.find("theme")) view.theme = theme->text();
  if (const auto light = json.find("light")) view.light = light->small_integer(0, kMaxCoordinate);
  if (const auto paint = json.find("paint")) view.paint = {(*paint)["wall"].text(), (*paint)["floor"].text()};
  if (const auto interior = json.find("interior")) view.interior = read_interior(*interior);
}

}  // namespace

std::vector<Loot> read_loot(const base::JsonField& json) {
  std::vector<Loot> all;
  for (const base::JsonField& entry : json.items()) {
    all.push_back({read_name(entry["kind"], loot_kind_named), read_point(entry),
                   entry["value"].small_integer(0, kMaxValue), read_name(entry["rarity"], rarity_named)});
  }
  return all;
}

std::vector<Piece> read_interior(const base::JsonField& json) {
  std::vector<Piece> pieces;
  for (const base::JsonField& piece : json.items()) {
    pieces.push_back({piece["kind"].text(), read_point(piece)});
  }
  return pieces;
}

Explored read_explored(const base::JsonField& json) {
  const TileMap tiles = read_tile_map(json);
  return {tiles, read_heights(json, tiles.bounds())};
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
  view.heights = read_heights(json["view"], view.tiles.bounds());
  for (const base::JsonField& monster : json["monsters"].items()) {
    view.monsters.push_back(read_monster(monster));
  }
  if (const auto loot = json.find("loot")) view.loot = read_loot(*loot);
  if (const auto score = player.find("score")) view.loot_value = score->small_integer(0, kMaxValue);
  if (const auto hidden = player.find("hidden")) view.is_hidden = hidden->boolean();
  if (const auto turns = json.find("turnsLeft")) view.turns_left = turns->small_integer(0, kMaxTurns);
  if (const auto rivals = json.find("rivals")) view.rivals = read_rivals(*rivals);
  read_looks(json, view);
  return view;
}

Standing read_standing(const base::JsonField& json) {
  Standing standing;
  standing.depth = json["depth"].small_integer(1, options::kLevels.max);
  standing.has_treasure = json["treasure"].boolean();
  standing.score = json["score"].small_integer(0, kMaxValue);
  if (const auto outcome = json.find("outcome")) standing.outcome = read_name(*outcome, outcome_named);
  standing.place = json["place"].small_integer(1, kMaxSeats);
  return standing;
}

}  // namespace fairdelve::game
