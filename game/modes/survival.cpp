#include <algorithm>
#include <vector>

#include "game/core/distance.hpp"
#include "game/modes/registry.hpp"
#include "game/play/engine.hpp"
#include "game/play/sight.hpp"
#include "game/rules/common_options.hpp"
#include "game/rules/generator.hpp"

namespace fairdelve::game::modes {
namespace {

constexpr int kTicksBetweenHunters = 40;
constexpr int kStepsOfWarning = 6;

std::optional<Outcome> end_with_one_left(std::span<const Seat> seats) {
  const auto in_play = std::ranges::count_if(seats, [](const Seat& seat) { return !seat.outcome; });
  return in_play <= 1 ? std::optional(Outcome::outlasted) : std::nullopt;
}

/// The free tiles that none of the players sees or is near.
std::vector<Point> hideouts_in(const World& world, std::span<const Point> players) {
  const Level& level = world.floor.level;
  DistanceMap away = flood(level.bounds(), players,
                           [&](Point from, Point tile, int /*steps*/) { return level.can_step(from, tile); });
  for (const Monster& monster : world.monsters) away.steps[monster.at] = 0;
  for (const Point player : players) {
    const Sight sight(level, player);
    for (const Point tile : sight.bounds()) {
      if (sight.shows(tile)) away.steps[tile] = 0;
    }
  }
  std::vector<Point> hideouts;
  for (const Point tile : level.bounds()) {
    if (away[tile] > kStepsOfWarning && away[tile] != kUnreachable) hideouts.push_back(tile);
  }
  return hideouts;
}

void send_in_hunters(int tick, World& world, std::span<const Point> players, Dice& dice) {
  if (tick % kTicksBetweenHunters != 0) return;
  const std::vector<Point> hideouts = hideouts_in(world, players);
  if (hideouts.empty()) return;
  const Point tile = dice.pick(hideouts);
  world.monsters.push_back(
      {.kind = MonsterKind::hunter, .at = tile, .came_from = tile, .ground = world.floor.level.bounds()});
}

}  // namespace

constexpr Mode kSurvival{
    .name = "survival",
    .wording = {.title = "Survival",
                .blurb = "No way out, and ever more hunters. Outlast the rest.",
                .aim = "Be the last one left",
                .why_won = "Only one was left."},
    // Without room to lead a hunter around, it would be luck alone.
    .can_use = [](const Generator& generator) { return generator.has_room_to_dodge; },
    .set_rules = [](OptionValues& values) { values.set(options::kLevels, 1); },
    .closes_exits = true,
    .ending = end_with_one_left,
    .after_tick = send_in_hunters,
    .dice_label = "hunters",
    .bot_aim = Aim::staying_alive,
};

}  // namespace fairdelve::game::modes
