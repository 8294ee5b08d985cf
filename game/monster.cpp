#include "game/monster.hpp"

#include <algorithm>

#include "game/distance.hpp"
#include "game/sight.hpp"

namespace fairdelve::game {
namespace {

constexpr int kWays = 12;

std::optional<Point> nearest_prey_in_sight(Point eye, const Level& level, int vision,
                                           std::span<const Prey> prey) {
  std::optional<Point> nearest;
  for (const Prey& one : prey) {
    if (one.caught || !in_sight(level, eye, one.at, vision)) continue;
    if (!nearest || manhattan(eye, one.at) < manhattan(eye, *nearest)) nearest = one.at;
  }
  return nearest;
}

/// It turns back only in a dead end, so that it roams and doesn't jitter on the spot.
Point wander(const Monster& monster, const Level& level, int way) {
  std::array<Point, kSteps.size()> ways{};
  int count = 0;
  for (const Point step : kSteps) {
    const Point tile = monster.at + step;
    if (level.is_walkable(tile) && tile != monster.came_from) ways[count++] = tile;
  }
  return count == 0 ? monster.came_from : ways[way % count];
}

}  // namespace

std::vector<Monster> wake_monsters(const Level& level) {
  std::vector<Monster> monsters;
  monsters.reserve(level.monsters.size());
  for (const auto& [kind, at] : level.monsters) monsters.push_back({.kind = kind, .at = at, .came_from = at});
  return monsters;
}

MonsterRoll roll_for_monster(Dice& dice) {
  const int roll = dice.between(0, (kMilli * kWays) - 1);
  return {.chase_milli = roll / kWays, .way = roll % kWays};
}

bool monster_stands_on(std::span<const Monster> monsters, Point tile) {
  return std::ranges::find(monsters, tile, &Monster::at) != monsters.end();
}

void move_monster(Monster& monster, MonsterRoll roll, const Level& level, const MonsterRules& rules,
                  std::span<Prey> prey) {
  if (rules.speed_milli == 0) return;
  if (const auto seen = nearest_prey_in_sight(monster.at, level, rules.vision, prey)) {
    monster.last_saw_prey = seen;
  }

  monster.energy_milli += rules.speed_milli;
  if (monster.energy_milli < kMilli) return;
  monster.energy_milli -= kMilli;

  const Point next = monster.last_saw_prey && roll.chase_milli < rules.chase_milli
                         ? step_toward(level, monster.at, *monster.last_saw_prey)
                         : wander(monster, level, roll.way);
  monster.came_from = monster.at;
  monster.at = next;
  if (monster.last_saw_prey == next) monster.last_saw_prey.reset();
  for (Prey& one : prey) one.caught = one.caught || one.at == next;
}

}  // namespace fairdelve::game
