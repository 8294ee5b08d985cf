#include "game/audit/invariants.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "game/audit/measures.hpp"
#include "game/audit/shadows.hpp"
#include "game/core/distance.hpp"

namespace fairdelve::game::audit {
namespace {

constexpr int kHeadStart = 6;
constexpr int kShortestBeat = 3;
constexpr int kLongestBeat = 8;

struct Trial {
  const Rules& rules;
  const Floor& floor;
  const Level& level;
  std::string_view line;
  DistanceMap walk;          ///< From the entrance.
  DistanceMap walk_in_play;  ///< The same, without crossing an exit.
};

bool is_open(const Level& level, Point tile) {
  return level.bounds().contains(tile) && level.is_walkable(tile);
}

std::vector<Point> places_of_things(const Level& level) {
  std::vector<Point> places = level.safe_exits;
  places.push_back(level.entrance);
  places.push_back(level.exit);
  if (level.treasure) places.push_back(*level.treasure);
  for (const Loot& loot : level.loot) places.push_back(loot.at);
  for (const PlacedMonster& monster : level.monsters) places.push_back(monster.at);
  return places;
}

bool border_is_rock(const Trial& trial) {
  const Rect inside = trial.level.bounds().grown(-1);
  for (const Point tile : trial.level.bounds()) {
    if (!inside.contains(tile) && trial.level.tiles[tile] != Tile::rock) return false;
  }
  return true;
}

bool tiles_are_reachable(const Trial& trial) {
  const auto is_walkable = [&](Point tile) { return trial.level.is_walkable(tile); };
  return std::ranges::count_if(trial.walk.reached, is_walkable) == count_open_tiles(trial.level);
}

bool prizes_are_reachable(const Trial& trial) {
  const auto is_reached = [&](Point tile) { return trial.walk_in_play[tile] != kUnreachable; };
  return trial.level.treasure && is_reached(*trial.level.treasure) &&
         std::ranges::all_of(trial.level.loot, is_reached, &Loot::at);
}

bool exits_are_reachable(const Trial& trial) {
  const auto is_reached = [&](Point exit) {
    return is_open(trial.level, exit) &&
           trial.walk_in_play.nearer(exit, std::bind_front(&Level::can_step, &trial.level)) != exit;
  };
  return is_reached(trial.level.exit) && std::ranges::all_of(trial.level.safe_exits, is_reached);
}

bool things_stand_on_open_tiles(const Trial& trial) {
  return std::ranges::all_of(places_of_things(trial.level),
                             [&](Point tile) { return is_open(trial.level, tile); });
}

bool things_stand_apart(const Trial& trial) {
  std::vector<Point> places = places_of_things(trial.level);
  std::ranges::sort(places, {}, [](Point tile) { return std::pair(tile.y, tile.x); });
  return std::ranges::adjacent_find(places) == places.end();
}

// By casting the player's whole view, which is not how generators test a post.
bool monsters_start_fairly(const Trial& trial) {
  const Level& level = trial.level;
  if (!level.bounds().contains(level.entrance)) return false;
  const std::vector<Point> seen = tiles_in_sight(level, level.entrance, level.bounds().w + level.bounds().h);
  return std::ranges::all_of(level.monsters, [&](const PlacedMonster& monster) {
    return trial.walk[monster.at] > kHeadStart && std::ranges::find(seen, monster.at) == seen.end();
  });
}

bool beats_are_sound(const Trial& trial) {
  for (const PlacedMonster& monster : trial.level.monsters) {
    if (monster.kind != MonsterKind::mob) continue;
    const Rect beat = monster.beat.tiles();
    if (std::min(beat.w, beat.h) != 1 || !beat.contains(monster.at)) return false;
    if (beat.area() < kShortestBeat || beat.area() > kLongestBeat) return false;
    for (const Point tile : beat) {
      if (!is_open(trial.level, tile)) return false;
    }
  }
  return true;
}

bool guards_start_in_rooms(const Trial& trial) {
  return std::ranges::all_of(trial.level.monsters, [&](const PlacedMonster& monster) {
    return monster.kind != MonsterKind::guard || trial.level.room_at(monster.at) != nullptr;
  });
}

bool line_wins(const Trial& trial) {
  // The engine takes these three on trust.
  return border_is_rock(trial) && things_stand_on_open_tiles(trial) && beats_are_sound(trial) &&
         wins_with_treasure(trial.rules, trial.floor, trial.line);
}

struct Invariant {
  std::string_view name;
  bool (*holds)(const Trial&);
};

constexpr std::array kInvariants{
    Invariant{"The border is rock", border_is_rock},
    Invariant{"Every walkable tile is reachable", tiles_are_reachable},
    Invariant{"No exit bars the treasure or any loot", prizes_are_reachable},
    Invariant{"Every exit, safe or not, is reachable", exits_are_reachable},
    Invariant{"Things stand on walkable tiles", things_stand_on_open_tiles},
    Invariant{"No two things share a tile", things_stand_apart},
    Invariant{"Monsters start unseen, over 6 steps away", monsters_start_fairly},
    Invariant{"Beats are straight, open and 3 to 8 tiles", beats_are_sound},
    Invariant{"Guards start in rooms", guards_start_in_rooms},
    Invariant{"The dealt line wins, with the treasure", line_wins},
};

}  // namespace

std::vector<std::string_view> invariant_names() {
  std::vector<std::string_view> names(kInvariants.size());
  std::ranges::transform(kInvariants, names.begin(), &Invariant::name);
  return names;
}

std::vector<std::string_view> broken_invariants(const Rules& rules, const Floor& floor,
                                                std::string_view line) {
  const Level& level = floor.level;
  Trial trial{rules, floor, level, line};
  if (level.bounds().contains(level.entrance)) {
    trial.walk = distances_from(level, level.entrance);
    trial.walk_in_play = distances_avoiding_exit(level, level.entrance);
  }
  std::vector<std::string_view> broken;
  for (const Invariant& invariant : kInvariants) {
    if (!invariant.holds(trial)) broken.push_back(invariant.name);
  }
  return broken;
}

bool wins_with_treasure(const Rules& rules, const Floor& floor, std::string_view line) {
  const auto one_level = std::make_shared<Rules>(rules);
  one_level->max_depth = 1;
  Engine engine(one_level, 1, floor, "any");
  for (const char letter : line) {
    const std::optional<Move> move = move_lettered(letter);
    if (!move || !engine.allows(0, *move)) return false;
    engine.play(std::array{*move});
  }
  return engine.seats()[0].outcome == Outcome::escaped && engine.seats()[0].has_treasure;
}

}  // namespace fairdelve::game::audit
