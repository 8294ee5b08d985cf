#include "game/hubs/hubs.hpp"

#include "game/hubs/building.hpp"
#include "game/hubs/drafting.hpp"
#include "game/hubs/options.hpp"
#include "game/placement.hpp"

namespace fairdelve::game::hubs {
namespace {

Commission commission_of(const OptionValues& options) {
  return {.plan = read_plan(options.text(kPlan)),
          .grid = {0, 0, options.number(kColumns), options.number(kRows)},
          .least_dead_ends = options.number(kDeadEnds)};
}

void check_options(const OptionValues& options) {
  require_workable(commission_of(options));
}

std::optional<Layout> layout_for(const Rules& rules, const DiceCup& cup) {
  Dice dice = cup.dice_for("hubs/layout");
  return draft_layout(commission_of(rules.values), dice);
}

/// The exit goes to a hub about as far as any, and the treasure to the one nearest the wanted detour or over.
bool place_goals(Level& level, std::span<const Point> altars, const DistanceMap& from_entrance,
                 int least_detour, Dice& dice) {
  const auto exit = pick_best_fit(altars, kCellPitch, dice, [&](Point tile) { return -from_entrance[tile]; });
  if (!exit) return false;
  level.exit = *exit;
  const DistanceMap from_exit = distances_from(level, level.exit);
  level.treasure = pick_best_fit(altars, 4 * kCellPitch, dice, [&](Point tile) {
    const int detour = from_entrance[tile] + from_exit[tile] - from_entrance[level.exit];
    return tile != level.exit && detour >= least_detour ? detour : kUnreachable;
  });
  return level.treasure.has_value();
}

std::optional<Level> attempt_level(const Rules& rules, int /*depth*/, const DiceCup& cup) {
  const std::optional<Layout> layout = layout_for(rules, cup);
  if (!layout) return std::nullopt;
  Dice shaping = cup.dice_for("hubs/shapes");
  const Style style{rules.values.number(kWideHalls), rules.values.number(kCrypts)};
  Level level = build_temple(*layout, style, shaping);

  std::vector<Point> altars;
  for (const Room& room : level.rooms) {
    if (room.kind == kHub) altars.push_back(altar_of(level, room.area));
  }
  level.entrance = altars.front();
  const DistanceMap from_entrance = distances_from(level, level.entrance);
  Dice placing = cup.dice_for("hubs/placing");
  if (place_goals(level, std::span(altars).subspan(1), from_entrance, rules.values.number(kTreasureDetour),
                  placing) &&
      post_hunter(level, from_entrance, rules.monster.distance_milli, placing)) {
    return level;
  }
  return std::nullopt;
}

/// Twelve hubs in a ring. The hunter starts behind the player and is no faster, and the other way round is
/// too long to cut the player off.
Level ring_of_hubs(const Rules& /*rules*/, int /*depth*/) {
  constexpr Rect kRing{0, 0, 7, 7};
  Layout layout(kRing, {0, 0});
  Point ahead{1, 0};
  while (layout.loop_count() == 0) {
    const Point hub = layout.hubs().back();
    if (!kRing.contains(hub + ahead)) ahead = turned(ahead);
    layout.lay_way(hub, std::array{hub + ahead, hub + (ahead * 2)});
  }
  Dice dice("", "hubs/fallback");
  Level level = build_temple(layout, {.wide_halls_milli = 500}, dice);
  const auto altar_at = [&](Point cell) { return altar_of(level, tiles_of(cell, kRing)); };
  level.monsters.push_back({MonsterKind::hunter, altar_at({0, 2})});
  level.entrance = altar_at({2, 0});
  level.treasure = altar_at({6, 0});
  level.exit = altar_at({6, 2});
  return level;
}

/// With the cells counted from the level's top left corner.
Trace trace_attempt(const Rules& rules, int /*depth*/, const DiceCup& cup) {
  const std::optional<Layout> layout = layout_for(rules, cup);
  if (!layout) return {};
  const Rect extent = layout->extent();
  const Point corner{extent.x, extent.y};
  const auto shift_ends = [corner](auto& pairs) {
    for (auto& pair : pairs) {
      pair.from = pair.from - corner;
      pair.to = pair.to - corner;
    }
  };
  Trace trace = layout->trace();
  for (Trace::Cell& cell : trace.cells) {
    cell.tiles = tiles_of(cell.at, extent);
    cell.at = cell.at - corner;
  }
  shift_ends(trace.links);
  shift_ends(trace.refusals);
  return trace;
}

}  // namespace

constexpr Generator kGenerator{
    .name = "hubs",
    .version = 1,
    .options = kOptions,
    .check = check_options,
    .attempt = attempt_level,
    .fallback = ring_of_hubs,
    .claims = &kClaims,
    .trace = trace_attempt,
};

}  // namespace fairdelve::game::hubs
