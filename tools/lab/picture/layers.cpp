#include "tools/lab/picture/layers.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "config/parse.hpp"
#include "tools/lab/picture/paths.hpp"
#include "tools/lab/picture/terrain.hpp"
#include "tools/lab/picture/workings.hpp"

namespace fairdelve::lab {
namespace {

// Shapes, from a tile's centre.
constexpr std::string_view kJoint = "m-4.5 3 2.5-2.5a3.4 3.4 0 1 1 1.5 1.5l-2.5 2.5z";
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
constexpr std::array kRarityFills{"#f1e9da", "#4db2ff", "#c77dff"};

Mark token(std::string label, Look look, game::Point tile) {
  return {std::move(label), {std::string(look.fill), kNight}, look.shape, stamp(look.shape, tile)};
}

Marks draw_rooms(const Scene& scene) {
  Marks marks;
  for (const game::Room& room : scene.level.rooms) {
    const std::string tint = colour(hue_of(room.kind), 60, 72);
    merge_into(marks, {fmt::format("room: {}", room.kind),
                       {.fill = tint, .stroke = tint, .fill_opacity = 0.06, .stroke_opacity = 0.8},
                       kSquare,
                       outline_of(room.area)});
  }
  return marks;
}

Marks draw_beats(const Scene& scene) {
  Mark beats{"beat", {.stroke = "#ff5c77", .width = 3, .stroke_opacity = 0.55, .is_rounded = true}, kDash};
  for (const game::PlacedMonster& monster : scene.level.monsters) {
    if (monster.kind != game::MonsterKind::mob) continue;
    const game::Point span = (monster.beat.to - monster.beat.from) * kTileSide;
    beats.path += stamp(fmt::format("l{} {}", span.x, span.y), monster.beat.from);
  }
  return {beats};
}

Marks draw_line(const Scene& scene) {
  return {{"winning line",
           {.stroke = "#ffe9a8", .width = 1.8},
           kDash,
           trail(scene.level.entrance, scene.winning_line)}};
}

Marks draw_ways(const Scene& scene) {
  Marks marks{token("entrance", {kArch, "#6fe3ff"}, scene.level.entrance),
              token("exit", {kStairs, "#ffffff"}, scene.level.exit)};
  for (const game::Point tile : scene.level.safe_exits) {
    merge_into(marks, token("safe exit", {kPlus, "#8dffb0"}, tile));
  }
  return marks;
}

Marks draw_meat(const Scene& scene) {
  Marks marks;
  for (const game::Loot& loot : scene.level.loot) {
    if (loot.kind == game::LootKind::meat) merge_into(marks, token("meat", {kJoint, "#f0806a"}, loot.at));
  }
  return marks;
}

Marks draw_prizes(const Scene& scene) {
  Marks marks;
  if (scene.level.treasure) marks.push_back(token("treasure", {kStar, "#ffc94d"}, *scene.level.treasure));
  for (const game::Loot& loot : scene.level.loot) {
    if (loot.kind == game::LootKind::meat) continue;
    const Look look{loot.kind == game::LootKind::chest ? kBox : kDot,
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
    Layer{"ground", "Ground", draw_ground},
    Layer{"heights", "Heights", draw_heights},
    Layer{"rooms", "Rooms", draw_rooms},
    Layer{"bushes", "Bushes", draw_bushes},
    Layer{"stairs", "Stairs", draw_stairs},
    Layer{"furniture", "Furniture", draw_furniture},
    Layer{"distance", "Distance map", draw_distances, false},
    Layer{"steps", "Steps", draw_steps, false},
    Layer{"refusals", "Refused bridges", draw_refusals, false},
    Layer{"route", "Route", draw_route, false},
    Layer{"beats", "Beats", draw_beats},
    Layer{"line", "Winning line", draw_line},
    Layer{"ways", "Ways in and out", draw_ways},
    Layer{"meat", "Meat", draw_meat},
    Layer{"prizes", "Prizes", draw_prizes},
    Layer{"monsters", "Monsters", draw_monsters},
};

}  // namespace

std::span<const Layer> layers() {
  return kLayers;
}

LayerChoice choose_layers(std::string_view changes) {
  constexpr std::string_view kOff = "no-";
  std::vector<std::string_view> names;
  std::map<std::string, bool, std::less<>> is_on;
  for (const Layer& layer : kLayers) {
    names.push_back(layer.name);
    is_on.emplace(layer.name, layer.is_usual);
  }
  const game::Option choice{.kind = game::OptionKind::choice, .choices = names};
  while (!changes.empty()) {
    std::string_view name = base::trim(base::take_until(changes, ','));
    const bool is_off = base::take_prefix(name, kOff);
    is_on[std::get<std::string>(config::parse_value(choice, name, "each name in --layers"))] = !is_off;
  }
  LayerChoice chosen;
  for (const Layer& layer : kLayers) {
    if (is_on.find(layer.name)->second) chosen.push_back(&layer);
  }
  return chosen;
}

}  // namespace fairdelve::lab
