#include "game/bot/policy.hpp"

#include "game/bot/explorer.hpp"
#include "game/bot/survey.hpp"
#include "game/bot/tactician.hpp"

namespace fairdelve::game::bot {

Move Policy::choose(const SeatView& view) {
  if (explored_.is_of_another_depth_than(view)) forget_the_level();
  turns_without_news_ = explored_.add(view) ? 0 : turns_without_news_ + 1;
  if (turns_without_news_ == 0) on_loop_.reset();
  return decide(view);
}

const Grid<char>& Policy::on_loop() const {
  if (!on_loop_) on_loop_ = tiles_on_loops(explored_);
  return *on_loop_;
}

void Policy::recall(Explored explored) {
  explored_ = std::move(explored);
  on_loop_.reset();
  forget_the_level();
}

std::unique_ptr<Policy> make_policy(Skill skill, const Rules& rules) {
  if (skill == Skill::expert) return std::make_unique<Tactician>(rules);
  return std::make_unique<Explorer>(rules.monster.speed_milli);
}

std::vector<Point> tiles_barred_by_mobs(const SeatView& view) {
  std::vector<Point> barred;
  for (const SeenMonster& monster : view.monsters) {
    if (monster.kind == MonsterKind::mob) {
      barred.insert(barred.end(), {monster.at, monster.next.value_or(monster.at)});
    }
  }
  return barred;
}

}  // namespace fairdelve::game::bot
