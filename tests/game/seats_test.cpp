#include <array>
#include <stdexcept>

#include <gmock/gmock.h>

#include "tests/game/fixtures.hpp"

namespace fairdelve::game {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Gt;
using ::testing::Lt;

TEST(Seats, NumberOneToEight) {
  EXPECT_EQ(Table({{"<>"}}, {}, 8).turn("RRRRRRRR").size(), 8U);
  EXPECT_THROW(Table({{"<>"}}, {}, 0), std::logic_error);
  EXPECT_THROW(Table({{"<>"}}, {}, 9), std::logic_error);
}

TEST(Seats, HaveEqualChancesInATieForTheTreasure) {
  std::array<int, 3> wins{};
  for (int seed = 0; seed < 600; ++seed) {
    Table table({{"<$>"}}, {}, 3, std::to_string(seed));
    const std::vector<Event> events = table.turn("RRR");
    ASSERT_EQ(events.size(), 1U);
    ++wins.at(events[0].seat);
  }
  EXPECT_THAT(wins, Each(AllOf(Gt(160), Lt(240))));
}

TEST(Seats, TheGameGoesOnUntilAllAreOutAndIgnoresThoseThatAre) {
  Table table({{"<>"}}, {}, 3);
  table.turn("RWW");
  table.turn("URW");
  table.turn("UUW");
  EXPECT_FALSE(table.engine().is_over());
  EXPECT_EQ(table.seat(0).moves, "R");
  EXPECT_EQ(table.seat(2).moves, "WWW");

  table.engine().end(Outcome::timeout);
  EXPECT_EQ(table.seat(0).outcome, Outcome::escaped);
  EXPECT_EQ(table.seat(1).outcome, Outcome::escaped);
  EXPECT_EQ(table.seat(2).outcome, Outcome::timeout);
}

TEST(Seats, AMonsterMovesOnceATurnAndCatchesAllOnATile) {
  Table table({{"><.M"}}, {}, 2);
  table.turn("WW");
  EXPECT_EQ(table.hunter(), (Point{3, 1}));
  EXPECT_EQ(table.turn("WW").size(), 2U);
  EXPECT_TRUE(table.engine().is_over());
}

TEST(Seats, AMonsterHuntsTheNearest) {
  Table table({{"<.>", "...", "..M"}}, {}, 2);
  table.turn("WD");
  EXPECT_THAT(table.turn("RD"), ElementsAre(Event{EventKind::monster_caught, 1, 1}));
}

TEST(Seats, EachDepthHasItsOwnMonstersAndAnArrivalIsSafe) {
  Table table({{"><....M"}, {">...<.M"}}, {}, 2);
  table.turn("LW");
  EXPECT_EQ(table.hunter(0), (Point{7, 1}));
  EXPECT_EQ(table.hunter(1), (Point{6, 1}));
  table.turn("LW");
  // The hunter follows the first seat onto the entrance as the second arrives there.
  EXPECT_THAT(table.turn("LL"), ElementsAre(Event{EventKind::descend, 1, 2}));
  EXPECT_EQ(table.hunter(1), table.seat(1).at);
}

}  // namespace
}  // namespace fairdelve::game
