#include "game/bot/explorer.hpp"

#include <algorithm>

#include "game/monster.hpp"

namespace fairdelve::game::bot {
namespace {

/// A monster that has gone out of sight is feared for this many turns more.
constexpr int kTurnsOfFear = 4;

constexpr int kStepsForLoot = 3;
constexpr int kSpareTurns = 8;

/// Once the turns left hardly cover the walk to an exit, it goes there.
std::optional<Point> way_out_in_time(const Survey& survey, const SeatView& view) {
  if (!view.turns_left) return std::nullopt;
  std::optional<Point> exit = survey.nearest(kExitMark);
  if (!exit) exit = survey.nearest(kSafeExitMark);
  return exit && survey.steps_to(*exit) + kSpareTurns >= *view.turns_left ? exit : std::nullopt;
}

std::optional<Point> loot_at_hand(const Survey& survey, const SeatView& view) {
  if (!view.loot || view.loot->empty()) return std::nullopt;
  const auto steps_to = [&survey](const Loot& loot) { return survey.steps_to(loot.at); };
  const Loot& nearest = *std::ranges::min_element(*view.loot, {}, steps_to);
  return steps_to(nearest) <= kStepsForLoot ? std::optional(nearest.at) : std::nullopt;
}

}  // namespace

Move Explorer::choose(const SeatView& view) {
  if (view.depth != explored_.depth()) sightings_.clear();
  explored_.add(view);
  note_monsters(view);

  const Survey survey(explored_.tiles(), view.at, dangers_in(view));
  std::optional<Point> goal = way_out_in_time(survey, view);
  if (!goal) goal = loot_at_hand(survey, view);
  const bool wants_treasure = view.depth == view.max_depth && !view.has_treasure;
  if (!goal) goal = survey.nearest(wants_treasure ? kTreasureMark : kExitMark);
  if (!goal) goal = survey.nearest_unexplored();
  // Cornered, it would rather leave without the treasure than be caught.
  if (!goal && survey.is_threatened()) goal = survey.nearest(kExitMark);
  if (!goal) goal = survey.refuge();
  return survey.first_move_to(*goal);
}

Dangers Explorer::dangers_in(const SeatView& view) const {
  Dangers dangers{.speed_milli = monster_speed_milli_};
  for (const Sighting& sighting : sightings_) dangers.chasers.push_back(sighting.at);
  for (const SeenMonster& monster : view.monsters) {
    if (monster.kind != MonsterKind::mob) continue;
    dangers.barred.insert(dangers.barred.end(), {monster.at, monster.next.value_or(monster.at)});
  }
  return dangers;
}

void Explorer::note_monsters(const SeatView& view) {
  // A mob that stands still is in the way for good, like any other monster.
  const auto is_feared = [this](const SeenMonster& monster) {
    return monster_speed_milli_ == 0 ? can_catch(monster.kind) : is_chaser(monster.kind);
  };
  const bool sees_one = std::ranges::any_of(view.monsters, is_feared);
  std::erase_if(sightings_, [&](const Sighting& sighting) {
    if (monster_speed_milli_ == 0) return view.tiles.at_or(sighting.at, kUnseen) != kUnseen;
    return sees_one || view.turn - sighting.turn > kTurnsOfFear;
  });
  for (const SeenMonster& monster : view.monsters) {
    if (is_feared(monster) && explored_.tiles().bounds().contains(monster.at)) {
      sightings_.push_back({monster.at, view.turn});
    }
  }
}

}  // namespace fairdelve::game::bot
