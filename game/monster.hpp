#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/dice.hpp"
#include "game/level.hpp"
#include "game/rules.hpp"

namespace fairdelve::game {

struct Monster {
  MonsterKind kind = MonsterKind::hunter;
  Point at;
  Point came_from;
  std::optional<Point> last_saw_prey;
  int energy_milli = 0;  ///< A step costs a whole one.

  friend bool operator==(const Monster&, const Monster&) = default;
};

/// A monster's luck for one turn. It is drawn whether or not it is used, so a level's rolls are the same
/// however the level is played, and a search can look them up by turn.
struct MonsterRoll {
  int chase_milli = 0;
  int way = 0;  ///< 0 to 11, which divides evenly among one to four ways.
};

/// A player whom monsters can hunt this turn.
struct Prey {
  Point at;
  bool caught = false;
};

std::vector<Monster> wake_monsters(const Level& level);
MonsterRoll roll_for_monster(Dice& dice);
bool monster_stands_on(std::span<const Monster> monsters, Point tile);

/// One monster's turn. Of equally near prey it hunts the first, and it catches all on the tile it steps to.
void move_monster(Monster& monster, MonsterRoll roll, const Level& level, const MonsterRules& rules,
                  std::span<Prey> prey);

}  // namespace fairdelve::game
