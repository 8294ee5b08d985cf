#include <cmath>

#include <gtest/gtest.h>

#include "game/bot/explorer.hpp"
#include "tests/game/arbitrary.hpp"

namespace fairdelve::game {
namespace {

/// The seat once the bot has played it out, or has dawdled for too long. A blocked move throws.
Seat played_by_bot(Table table) {
  bot::Explorer explorer(table.engine().rules().monster.speed_milli);
  while (!table.engine().is_over() && table.engine().turn() < 5000) {
    table.turn(std::string(1, letter_of(explorer.choose(table.view()))));
  }
  return table.seat();
}

TEST(Bot, FetchesTheTreasureBeforeItLeaves) {
  EXPECT_EQ(played_by_bot(Table({{"><..$"}})).moves, "RRRLLLL");
}

TEST(Bot, WalksAroundTheExitAndAStandingMonster) {
  const Seat seat = played_by_bot(Table({{"<>.M$", "....."}}, {{&options::kMonsterSpeed, 0}}));
  EXPECT_EQ(seat.outcome, Outcome::escaped);
  EXPECT_TRUE(seat.has_treasure);
}

TEST(Bot, LeavesWithoutTheTreasureWhenCornered) {
  const Seat seat = played_by_bot(Table({{">.<..M.$"}}));
  EXPECT_EQ(seat.outcome, Outcome::escaped);
  EXPECT_FALSE(seat.has_treasure);
}

TEST(Bot, ExploresEveryLevelToTheEndWhenNothingHuntsIt) {
  testing::check_property(
      [] {
        const SharedRules rules = any_preset({{&options::kLevels, 2}, {&options::kMonsterSpeed, 0}});
        const Seat seat = played_by_bot(Table(rules, any_seed()));
        RC_ASSERT(seat.outcome == Outcome::escaped);
        RC_ASSERT(seat.has_treasure);
      },
      60);
}

TEST(Bot, BeatsALiveHunterMoreOftenThanNotAndNeverStalls) {
  constexpr int kGames = 100;
  int escapes = 0;
  for (int seed = 0; seed < kGames; ++seed) {
    const Seat seat = played_by_bot(Table(rules_with({}), std::to_string(seed)));
    EXPECT_TRUE(seat.outcome.has_value()) << seed;
    if (seat.outcome == Outcome::escaped) ++escapes;
  }
  EXPECT_GT(escapes, kGames / 2);
}

/// A game of T seconds outlives the block with probability exp(-(T - grace) / mean).
double share_won_against_the_block(std::string_view generator) {
  constexpr int kGames = 100;
  const SharedRules rules = rules_with({{&options::kLevels, 2}}, generator);
  double wins = 0;
  for (int seed = 0; seed < kGames; ++seed) {
    const Seat seat = played_by_bot(Table(rules, std::to_string(seed)));
    EXPECT_TRUE(seat.outcome.has_value()) << seed;
    if (seat.outcome == Outcome::escaped) {
      wins += std::exp(-((0.32 * static_cast<double>(seat.moves.size())) - 2) / 300);
    }
  }
  return wins / kGames;
}

class BotInDungeon : public ::testing::TestWithParam<const char*> {};

TEST_P(BotInDungeon, WinsBetweenAQuarterAndThreeQuartersOfTwoLevelGames) {
  EXPECT_NEAR(share_won_against_the_block(GetParam()), 0.5, 0.25);
}

INSTANTIATE_TEST_SUITE_P(Generator, BotInDungeon, ::testing::Values("rooms", "tunnel", "hubs", "keep"));

TEST(Bot, WaitsForAMobOnAShortBeatToPass) {
  for (const Point start : {Point{1, 2}, Point{2, 2}, Point{3, 2}}) {
    Level level = drawn_level({".<.", "...", ".$.", ".>."});
    level.monsters.push_back({MonsterKind::mob, start, {{1, 2}, {3, 2}}});
    const Seat seat = played_by_bot(Table(level, {}));
    EXPECT_EQ(seat.outcome, Outcome::escaped);
    EXPECT_LT(seat.moves.size(), 8);
  }
}

TEST(Bot, TakesLootAtHandButNoSafeExitWhileItHasTime) {
  const Seat seat = played_by_bot(Table({Rows{"X<.$>", "#!###"}}));
  EXPECT_EQ(seat.moves, "DURRR");
}

TEST(Bot, TakesASafeExitWhenItsTurnsRunOut) {
  Level level = drawn_level({"X<" + std::string(40, '.') + "$>"});
  level.turn_limit = 30;
  EXPECT_EQ(played_by_bot(Table(level, {})).outcome, Outcome::extracted);
}

TEST(Bot, RemembersTheMapOfAResumedGame) {
  Table table({{"$..........................<>"}});
  Explored explored;
  for (const char letter : std::string(27, 'L') + std::string(12, 'R')) {
    explored.add(table.view());
    table.turn({&letter, 1});
  }
  bot::Explorer explorer(0);
  explorer.recall(explored);
  EXPECT_EQ(explorer.choose(table.view()), Move::right);
}

}  // namespace
}  // namespace fairdelve::game
