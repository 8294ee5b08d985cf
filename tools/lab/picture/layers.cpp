#include "tools/lab/picture/layers.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "tools/lab/picture/paths.hpp"

namespace fairdelve::lab {
namespace {

using Marks = std::vector<Mark>;

// Shapes, from a tile's centre.
constexpr std::string_view kSquare = "m-5-5h10v10h-10z";
constexpr std::string_view kDash = "m-5 0h10";
constexpr std::string_view kDisc = "m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0z";
constexpr std::string_view kDot = "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0z";
constexpr std::string_view kBox = "m-5-3.5h10v7h-10z";
constexpr std::string_view kArch = "m-6 6v-7a6 6 0 0 1 12 0v7z";
constexpr std::string_view kStairs = "m-6-6h5v4h4v4h4v4h-13z";
constexpr std::string_view kPlus = "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z";
constexpr std::string_view kStar = "m0-8 2.4 5 5.4.7-4 3.8 1 5.4-4.8-2.6-4.8 2.6 1-5.4-4-3.8 5.4-.7z";
constexpr std::string_view kSpike = "m0-7 7 12h-14z";
constexpr std::string_view kShield = "m-5.5-6h11v7l-5.5 6-5.5-6z";
constexpr std::string_view kDiamond = "m0-6 6 6-6 6-6-6z";

struct Look {
  std::string_view shape;
  std::string_view fill;
};

/// In the order of their enumerations.
constexpr std::array kMonsterLooks{Look{kSpike, "#ff4d4d"}, Look{kShield, "#ff8a3d"}, Look{kDisc, "#ff5c77"},
                                   Look{kDiamond, "#ff9ee8"}};
constexpr std::array kLootShapes{kDot, kBox};
constexpr std::array kRarityFills{"#f1e9da", "#4db2ff", "#c77dff"};

struct Tint {
  std::string_view theme;
  int hue = 0;
};

/// Any other theme takes a hue from its name.
constexpr std::array kTints{Tint{"", 260}, Tint{"grotto", 170}, Tint{"glacier", 215}, Tint{"forge", 15},
                            Tint{"hedge", 105}};

std::string filled(std::string_view fill) {
  return fmt::format(R"(fill="{}")", fill);
}

std::string stroked(std::string_view stroke, double width) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="{}")", stroke, width);
}

/// Adds to the mark of this label, or starts it.
void merge_into(Marks& marks, Mark mark) {
  const auto same = std::ranges::find(marks, mark.label, &Mark::label);
  if (same == marks.end()) {
    marks.push_back(std::move(mark));
  } else {
    same->path += mark.path;
  }
}

Mark token(std::string label, Look look, game::Point tile) {
  return {std::move(label), filled(look.fill) + R"( stroke="#0b0910")", look.shape, stamp(look.shape, tile)};
}

template <class Wanted>
std::string cover_tiles(const game::Level& level, Wanted is_wanted) {
  game::Grid<char> cells(level.bounds(), 0);
  for (const game::Point tile : level.bounds()) cells[tile] = is_wanted(tile) ? 1 : 0;
  return cover(std::move(cells));
}

Marks draw_ground(const Scene& scene) {
  const game::Level& level = scene.level;
  const auto tint = std::ranges::find(kTints, level.theme, &Tint::theme);
  const int hue = tint == kTints.end() ? hue_of(level.theme) : tint->hue;
  return {{"rock", filled(colour(hue, 30, 11)), kSquare, outline_of(level.bounds())},
          {"floor", filled(colour(hue, 20, 33)), kSquare,
           cover_tiles(level, [&](game::Point tile) { return level.is_walkable(tile); })}};
}

Marks draw_bushes(const Scene& scene) {
  const auto is_bush = [&](game::Point tile) { return scene.level.tiles[tile] == game::Tile::bush; };
  return {{"bush", filled("#4a9e45"), kSquare, cover_tiles(scene.level, is_bush)}};
}

Marks draw_rooms(const Scene& scene) {
  Marks marks;
  for (const game::Room& room : scene.level.rooms) {
    const std::string paint = fmt::format(R"(fill="{0}" fill-opacity=".1" stroke="{0}" stroke-opacity=".8")",
                                          colour(hue_of(room.kind), 60, 72));
    merge_into(marks, {fmt::format("room: {}", room.kind), paint, kSquare, outline_of(room.area)});
  }
  return marks;
}

Marks draw_beats(const Scene& scene) {
  Mark beats{"beat", stroked("#ff5c77", 3) + R"( stroke-opacity=".55" stroke-linecap="round")", kDash};
  for (const game::PlacedMonster& monster : scene.level.monsters) {
    if (monster.kind != game::MonsterKind::mob) continue;
    const game::Point span = (monster.beat.to - monster.beat.from) * kTileSide;
    beats.path += stamp(fmt::format("l{} {}", span.x, span.y), monster.beat.from);
  }
  return {beats};
}

Marks draw_line(const Scene& scene) {
  return {{"winning line", stroked("#ffe9a8", 1.8), kDash, trail(scene.level.entrance, scene.winning_line)}};
}

Marks draw_ways(const Scene& scene) {
  Marks marks{token("entrance", {kArch, "#6fe3ff"}, scene.level.entrance),
              token("exit", {kStairs, "#ffffff"}, scene.level.exit)};
  for (const game::Point tile : scene.level.safe_exits) {
    merge_into(marks, token("safe exit", {kPlus, "#8dffb0"}, tile));
  }
  return marks;
}

Marks draw_prizes(const Scene& scene) {
  Marks marks;
  if (scene.level.treasure) marks.push_back(token("treasure", {kStar, "#ffc94d"}, *scene.level.treasure));
  for (const game::Loot& loot : scene.level.loot) {
    const Look look{kLootShapes.at(static_cast<std::size_t>(loot.kind)),
                    kRarityFills.at(static_cast<std::size_t>(loot.rarity))};
    merge_into(marks, token(fmt::format("{} {}", name_of(loot.rarity), name_of(loot.kind)), look, loot.at));
  }
  return marks;
}

Marks draw_monsters(const Scene& scene) {
  Marks marks;
  for (const game::PlacedMonster& monster : scene.level.monsters) {
    const Look look = kMonsterLooks.at(static_cast<std::size_t>(monster.kind));
    merge_into(marks, token(std::string(name_of(monster.kind)), look, monster.at));
  }
  return marks;
}

constexpr std::array kLayers{
    Layer{"ground", draw_ground}, Layer{"rooms", draw_rooms},       Layer{"bushes", draw_bushes},
    Layer{"beats", draw_beats},   Layer{"line", draw_line},         Layer{"ways", draw_ways},
    Layer{"prizes", draw_prizes}, Layer{"monsters", draw_monsters},
};

}  // namespace

std::span<const Layer> layers() {
  return kLayers;
}

}  // namespace fairdelve::lab
