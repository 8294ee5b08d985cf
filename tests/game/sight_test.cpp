#include "game/play/sight.hpp"

#include <gmock/gmock.h>

#include "game/audit/shadows.hpp"
#include "game/core/distance.hpp"
#include "tests/game/arbitrary.hpp"

namespace fairdelve::game {
namespace {

using ::testing::ElementsAre;

Grid<char> lit_from(const Level& level, Point eye, int radius) {
  Grid<char> lit(level.bounds(), 0);
  for (const Point tile : audit::tiles_in_sight(level, eye, radius)) lit[tile] = 1;
  return lit;
}

TEST(Sight, RockCastsAShadow) {
  const Table table({{".....", "<#.M>", "....."}});
  EXPECT_THAT(rows_of(table.view().tiles), ElementsAre("#####", "#... ", "#<#  ", "#... ", "#####"));
  EXPECT_TRUE(table.view().monsters.empty());
}

TEST(Sight, ReachesTenTiles) {
  const Table table({{"<.........MM>"}});
  EXPECT_EQ(table.view().tiles.bounds().right(), 11);
  EXPECT_THAT(table.view().monsters, ElementsAre(SeenMonster{MonsterKind::hunter, {11, 1}}));
}

TEST(Sight, IsSymmetricAndTheSameForPlayersAndMonsters) {
  testing::check_property(
      [] {
        const Level level = any_rubble();
        const int radius = any_between(1, 16);
        const std::vector<Point> open = open_tiles(level);
        Grid<Grid<char>> lit(level.bounds(), {});
        for (const Point eye : open) lit[eye] = lit_from(level, eye, radius);
        for (const Point eye : open) {
          RC_ASSERT(std::ranges::all_of(open, [&](Point other) {
            return lit[eye][other] == lit[other][eye] &&
                   in_sight(level, eye, other, radius) == (lit[eye][other] != 0);
          }));
        }
      },
      60);
}

TEST(Sight, ShowsWhatShadowcastingDoesInEveryLight) {
  testing::check_property([] {
    // From a bare hall to narrow cracks.
    Level level = Level::of_rock(any_between(3, 30), any_between(3, 30));
    Dice dice(any_seed(), "rock");
    const int open_milli = any_between(500, kMilli);
    for (const Point tile : level.bounds().grown(-1)) {
      if (dice.chance(open_milli)) level.tiles[tile] = Tile::floor;
    }
    const int light = std::min(any_between(1, 2 * kSightRadius), kSightRadius);
    level.rooms.push_back({"hall", level.bounds(), light});
    for (const Point eye : open_tiles(level)) {
      const Sight sight(level, eye);
      Rect box;
      for (const Point tile : audit::tiles_in_sight(level, eye, light)) box = box.joined(Rect::of(tile));
      RC_ASSERT(sight.bounds() == box);
      Grid<char> shown(level.bounds(), 0);
      sight.copy(Grid<char>(level.bounds(), 1), shown);
      RC_ASSERT(shown == lit_from(level, eye, light));
      for (const Point tile : box) RC_ASSERT(sight.shows(tile) == (shown[tile] != 0));
    }
  });
}

TEST(Chase, EveryStepIsOnAShortestWalk) {
  testing::check_property([] {
    const Level level = any_rubble();
    const std::vector<Point> open = open_tiles(level);
    const Point target = open[any_between(0, static_cast<int>(open.size()) - 1)];
    const DistanceMap distances = distances_from(level, target);
    for (const Point from : open) {
      const Point next = step_toward(level, from, target, level.bounds());
      const bool stays = from == target || distances[from] == kUnreachable;
      RC_ASSERT(manhattan(from, next) == (stays ? 0 : 1));
      RC_ASSERT(distances[next] == distances[from] - (stays ? 0 : 1));
    }
  });
}

}  // namespace
}  // namespace fairdelve::game
