// Heights, stairs, furniture and light.

#include <gmock/gmock.h>

#include "game/bot/explorer.hpp"
#include "game/deal/solver.hpp"
#include "game/view/view_json.hpp"
#include "tests/game/fixtures.hpp"

namespace fairdelve::game {
namespace {

Level with_heights(const Rows& rows, const Rows& digits) {
  Level level = drawn_level(rows);
  level.heights = {level.bounds(), 0};
  for (const Point tile : level.bounds().grown(-1)) {
    level.heights[tile] = static_cast<std::int8_t>(digits.at(tile.y - 1).at(tile.x - 1) - '0');
  }
  return level;
}

/// The treasure is on a ledge beside the entrance, and its stair is at the far end.
Level ledge() {
  return with_heights({"$...", "<==.", ">..#"}, {"6666", "0246", "0000"});
}

TEST(Heights, AllowAStepOfOneOrByAStairOfTwo) {
  const Level level = with_heights({"<..=.=>"}, {"0135779"});
  std::string allowed;
  for (int x = 1; x < 7; ++x) {
    EXPECT_EQ(level.can_step({x, 1}, {x + 1, 1}), level.can_step({x + 1, 1}, {x, 1}));
    allowed += level.can_step({x, 1}, {x + 1, 1}) ? 'y' : 'n';
  }
  EXPECT_EQ(allowed, "ynyyyy");
  EXPECT_FALSE(with_heights({"<=>"}, {"030"}).can_step({1, 1}, {2, 1}));
}

TEST(Heights, BindThePlayerTheSolverAndTheBot) {
  Table table(ledge(), {});
  EXPECT_FALSE(table.engine().allows(0, Move::up));
  EXPECT_EQ(find_winning_line({ledge(), Dice("seed", "monsters")}, {}).value_or("").substr(0, 6), "RRULLR");

  bot::Explorer explorer(0);
  while (!table.engine().is_over() && table.engine().turn() < 50) {
    table.turn(std::string(1, letter_of(explorer.choose(table.view()))));
  }
  EXPECT_EQ(table.seat().outcome, Outcome::escaped);
  EXPECT_TRUE(table.seat().has_treasure);
}

TEST(Heights, MakeAHunterTakeTheStair) {
  Level level = ledge();
  level.monsters.push_back({MonsterKind::hunter, {1, 1}});
  Table table(level, {});
  table.walk("WWWW");
  EXPECT_EQ(table.hunter(), (Point{2, 2}));
}

TEST(Heights, SurviveAViewAndAResume) {
  const SeatView view = Table(ledge(), {}).view();
  EXPECT_EQ(read_view(base::JsonDocument(view_json(view)).root()), view);
  Explored explored;
  explored.add(view);
  EXPECT_EQ(explored.heights().at_or({1, 1}, 0), 6);
  EXPECT_TRUE(
      read_explored(base::JsonDocument(explored_json(explored, Level{})).root()).shows_the_same_as(explored));
}

TEST(Furniture, BlocksAStepButNotTheView) {
  Table table({{"<O.>"}});
  EXPECT_FALSE(table.engine().allows(0, Move::right));
  EXPECT_EQ(rows_of(table.view().tiles).at(1), "#<O.>#");
}

TEST(Light, IsHowFarAPlayerAndAGuardSeeInARoom) {
  Level level = drawn_level({"<.....G.>"});
  level.rooms.push_back({"cell", {1, 1, 9, 1}, 3});
  Table table(level, {});
  EXPECT_EQ(rows_of(table.view().tiles).at(1), "#<...");
  EXPECT_EQ(table.view().light, 3);
  table.walk("W");
  EXPECT_EQ(table.world().monsters.front().goal, std::nullopt);
}

TEST(Light, IsAllThatALevelInPlayKeepsItsRoomsFor) {
  Level level = drawn_level({"<.......>"});
  level.rooms = {{"hall", {1, 1, 4, 1}}, {"cell", {5, 1, 5, 1}}};
  EXPECT_THAT(Table(level, {}).level().rooms, ::testing::IsEmpty());
  level.rooms.back().light = 3;
  EXPECT_THAT(Table(level, {}).level().rooms, ::testing::SizeIs(2));
}

}  // namespace
}  // namespace fairdelve::game
