#pragma once

#include <optional>
#include <vector>

#include "game/bot/policy.hpp"
#include "game/bot/survey.hpp"

namespace fairdelve::game::bot {

/// The `casual` player. It explores, takes the treasure and then the exit, keeps out of a monster's reach,
/// and leads one that bars its way around a loop. It picks up loot that is at hand, and leaves before its
/// turns run out.
class Explorer final : public Policy {
 public:
  /// The monsters' speed is in the offer, which every player reads.
  explicit Explorer(int monster_speed_milli) : monster_speed_milli_(monster_speed_milli) {}

 protected:
  Move decide(const SeatView& view) override;
  void forget_the_level() override;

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
  std::vector<Sighting> sightings_;
  std::optional<Point> wanted_loot_;
};

}  // namespace fairdelve::game::bot
