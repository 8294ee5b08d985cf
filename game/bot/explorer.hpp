#pragma once

#include <optional>
#include <vector>

#include "game/bot/survey.hpp"
#include "game/move.hpp"
#include "game/view.hpp"

namespace fairdelve::game::bot {

/// Plays from views alone. It explores, takes the treasure and then the exit, keeps out of a monster's reach,
/// and leads one that bars its way around a loop. It picks up loot that is at hand, and leaves before its
/// turns run out.
class Explorer {
 public:
  /// The monsters' speed is in the offer, which every player reads.
  explicit Explorer(int monster_speed_milli) : monster_speed_milli_(monster_speed_milli) {}

  /// For a resumed game.
  void recall(Explored explored) {
    explored_ = std::move(explored);
    sightings_.clear();
    wanted_loot_.reset();
  }

  /// Takes every view in turn.
  Move choose(const SeatView& view);

 private:
  struct Sighting {
    MonsterKind kind = MonsterKind::hunter;
    Point at;
    int turn = 0;
  };

  void note_monsters(const SeatView& view);
  std::optional<Point> loot_at_hand(const Survey& survey, const SeatView& view);
  Dangers chasers_in_mind() const;
  Move plan(const SeatView& view, const Dangers& dangers);

  int monster_speed_milli_;
  int turns_facing_guards_ = 0;  ///< On this level.
  Explored explored_;
  std::vector<Sighting> sightings_;
  std::optional<Point> wanted_loot_;
};

}  // namespace fairdelve::game::bot
