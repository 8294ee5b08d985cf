#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/bot/survey.hpp"
#include "game/mode.hpp"
#include "game/move.hpp"
#include "game/view.hpp"

namespace fairdelve::game::bot {

enum class Aim : std::uint8_t { treasure, exit, survival };

constexpr Aim first_aim_in(Mode mode) {
  if (mode == Mode::survival) return Aim::survival;
  return mode == Mode::race ? Aim::exit : Aim::treasure;
}

/// Plays from views alone. It explores, takes the treasure and then the exit, keeps out of a monster's reach,
/// and leads one that bars its way around a loop. It picks up loot that is at hand, and leaves before its
/// turns run out.
class Explorer {
 public:
  /// The monsters' speed is in the offer, which every player reads.
  explicit Explorer(int monster_speed_milli) : monster_speed_milli_(monster_speed_milli) {}

  void aim_for(Aim aim) { aim_ = aim; }
  /// A seat has taken it.
  void forget_the_treasure() { aim_ = aim_ == Aim::treasure ? Aim::exit : aim_; }
  /// It then prefers to explore that way, so that bots who start together part.
  void lean(Point way) { leaning_ = way; }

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
  char wanted_mark(const SeatView& view) const;
  Move plan(const SeatView& view, const Dangers& dangers);

  int monster_speed_milli_;
  Aim aim_ = Aim::treasure;
  Point leaning_;
  int turns_facing_guards_ = 0;  ///< On this level.
  Explored explored_;
  std::vector<Sighting> sightings_;
  std::optional<Point> wanted_loot_;
};

}  // namespace fairdelve::game::bot
