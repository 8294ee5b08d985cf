#include "game/bot/explorer.hpp"

#include "game/bot/survey.hpp"

namespace fairdelve::game::bot {
namespace {

/// A monster that has gone out of sight is feared for this many turns more.
constexpr int kTurnsOfFear = 4;

}  // namespace

Move Explorer::choose(const SeatView& view) {
  if (view.depth != explored_.depth()) sightings_.clear();
  explored_.add(view);
  note_monsters(view);

  std::vector<Point> threats;
  threats.reserve(sightings_.size());
  for (const Sighting& sighting : sightings_) threats.push_back(sighting.at);
  const Survey survey(explored_.tiles(), view.at, threats, monster_speed_milli_);

  const bool wants_treasure = view.depth == view.max_depth && !view.has_treasure;
  const char prize = wants_treasure ? kTreasureMark : kExitMark;
  std::optional<Point> goal = survey.nearest(prize);
  if (!goal) goal = survey.nearest_unexplored();
  // Cornered, it would rather leave without the treasure than be caught.
  if (!goal && survey.is_threatened()) goal = survey.nearest(kExitMark);
  if (!goal) goal = survey.refuge();
  return survey.first_move_to(*goal);
}

void Explorer::note_monsters(const SeatView& view) {
  std::erase_if(sightings_, [&](const Sighting& sighting) {
    if (monster_speed_milli_ == 0) return view.tiles.at_or(sighting.at, kUnseen) != kUnseen;
    return !view.monsters.empty() || view.turn - sighting.turn > kTurnsOfFear;
  });
  for (const PlacedMonster& monster : view.monsters) {
    if (explored_.tiles().bounds().contains(monster.at)) sightings_.push_back({monster.at, view.turn});
  }
}

}  // namespace fairdelve::game::bot
