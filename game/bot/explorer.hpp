#pragma once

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
  void recall(Explored explored) { explored_ = std::move(explored); }

  /// Takes every view in turn.
  Move choose(const SeatView& view);

 private:
  struct Sighting {
    Point at;
    int turn = 0;
  };

  void note_monsters(const SeatView& view);
  Dangers dangers_in(const SeatView& view) const;

  int monster_speed_milli_;
  Explored explored_;
  std::vector<Sighting> sightings_;
};

}  // namespace fairdelve::game::bot
