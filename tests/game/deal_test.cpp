#include "game/deal/deal.hpp"

#include <gmock/gmock.h>

#include "base/parallel.hpp"
#include "game/audit/invariants.hpp"
#include "game/audit/measures.hpp"
#include "game/core/distance.hpp"
#include "game/core/route.hpp"
#include "game/deal/solver.hpp"
#include "game/generators/rooms/options.hpp"
#include "game/rules/generator.hpp"
#include "tests/game/arbitrary.hpp"

namespace fairdelve::game {
namespace {

/// The first promise that the only level of a run breaks, or nothing.
std::string broken_promise(const SharedRules& rules, const Floor& floor, std::string_view line) {
  const Level& level = floor.level;
  const Rect bounds = level.bounds();
  if (bounds != Rect{0, 0, rules->values.number(rooms::kWidth), rules->values.number(rooms::kHeight)}) {
    return "size";
  }
  const std::vector<std::string_view> broken = audit::broken_invariants(*rules, floor, line);
  if (!broken.empty()) return std::string(broken.front());
  if (3 * RouteMap(level).length() < bounds.w + bounds.h) return "far exit";
  if (level.monsters.size() != 1) return "one hunter";
  return audit::count_loops(level) > 0 ? "" : "loop";
}

/// Any map that the settings allow, up to a size that keeps the test quick.
SharedRules any_allowed_rules() {
  Overrides overrides;
  for (const Option* option : options_for(*find_generator("rooms"))) {
    if (option->kind == OptionKind::ratio) {
      overrides.emplace_back(option, any_between(option->min, option->max));
    }
  }
  overrides.emplace_back(&options::kMonsterVision, any_between(0, options::kMonsterVision.max));
  overrides.emplace_back(&rooms::kWidth, any_between(rooms::kWidth.min, 70));
  overrides.emplace_back(&rooms::kHeight, any_between(rooms::kHeight.min, 40));
  for (const auto& [least, most] : {std::pair{&rooms::kRoomWidthMin, &rooms::kRoomWidthMax},
                                    std::pair{&rooms::kRoomHeightMin, &rooms::kRoomHeightMax},
                                    std::pair{&rooms::kCorridorMin, &rooms::kCorridorMax}}) {
    const int low = any_between(least->min, 8);
    overrides.emplace_back(least, low);
    overrides.emplace_back(most, any_between(low, most->max));
  }
  try {
    return rules_with(overrides);
  } catch (const OptionError& error) {
    RC_DISCARD(error.what());
  }
}

TEST(Deal, EveryPresetKeepsEveryPromiseWithoutItsFallback) {
  for (int preset = 0; preset < kPresetCount; ++preset) {
    const SharedRules rules = preset_rules(preset);
    testing::check_property(
        [&] {
          const Deal dealt = deal(*rules, any_seed(), 1);
          RC_ASSERT(broken_promise(rules, dealt.floor, dealt.solved_line) == "");
          RC_ASSERT(dealt.retries < kMaxAttempts);
        },
        200);
  }
}

TEST(Deal, AnyAllowedSettingsKeepEveryPromise) {
  testing::check_property(
      [] {
        const SharedRules rules = any_allowed_rules();
        const Deal dealt = deal(*rules, any_seed(), 1);
        RC_ASSERT(broken_promise(rules, dealt.floor, dealt.solved_line) == "");
      },
      200);
}

TEST(Deal, AgainFindsTheSameFloorWithEveryGeneratorAtEveryDepth) {
  for (const Generator* generator : current_generators()) {
    const SharedRules rules = rules_with({{&options::kLevels, 2}}, generator->name);
    for (int sample = 0; sample < 20; ++sample) {
      const std::string seed = std::to_string(sample);
      const int depth = 1 + (sample % 2);
      Deal first = deal(*rules, seed, depth);
      Deal again =
          deal_again(*rules, seed, depth, [&](const Level& level) { return level == first.floor.level; });
      ASSERT_TRUE(again.floor.level == first.floor.level) << generator->name << sample;
      EXPECT_EQ(again.floor.monster_dice.below(1'000'000), first.floor.monster_dice.below(1'000'000));
    }
  }
}

TEST(Deal, AgainPassesOverTheAttemptsThatWereThrownAway) {
  const SharedRules rules = preset_rules(kPresetCount - 1);
  int retried = 0;
  for (int sample = 0; sample < 1000; ++sample) {
    const std::string seed = std::to_string(sample);
    const Deal first = deal(*rules, seed, 1);
    if (first.retries == 0) continue;
    ++retried;
    EXPECT_EQ(
        deal_again(*rules, seed, 1, [&](const Level& level) { return level == first.floor.level; }).retries,
        first.retries);
  }
  EXPECT_GT(retried, 0);
}

TEST(Deal, AgainEndsWithTheFallbackIfNoAttemptIsTheOne) {
  EXPECT_EQ(deal_again(*rules_with({}), "seed", 1, [](const Level&) { return false; }).retries, kMaxAttempts);
}

TEST(Deal, TheFallbackKeepsEveryPromiseAtAnySizeAgainstAnyHunter) {
  testing::check_property(
      [] {
        const auto any_side = [](const Option& side) {
          return *rc::gen::element(side.min, side.max, any_between(side.min, side.max));
        };
        const SharedRules rules = rules_with({{&rooms::kWidth, any_side(rooms::kWidth)},
                                              {&rooms::kHeight, any_side(rooms::kHeight)},
                                              {&options::kMonsterChase, *rc::gen::element(0, 500, kMilli)},
                                              {&options::kMonsterSpeed, *rc::gen::element(0, 700, kMilli)},
                                              {&options::kMonsterVision, *rc::gen::element(0, 10, 100)}});
        const Floor floor{rules->generator->fallback(*rules, 1), Dice(any_seed(), "monsters")};
        RC_ASSERT(broken_promise(rules, floor, find_winning_line(floor, rules->monster).value_or("")) == "");
      },
      60);
}

TEST(Deal, TheSmallestMapKeepsEveryPromiseOverTenThousandSeeds) {
  const SharedRules rules = rules_with({{&rooms::kWidth, rooms::kWidth.min},
                                        {&rooms::kHeight, rooms::kHeight.min},
                                        {&rooms::kRoomWidthMin, rooms::kRoomWidthMin.min},
                                        {&rooms::kRoomHeightMin, rooms::kRoomHeightMin.min},
                                        {&rooms::kCorridorMin, rooms::kCorridorMin.min}});
  base::parallel_for(10'000, [&](std::size_t seed) {
    const Deal dealt = deal(*rules, std::to_string(seed), 1);
    EXPECT_EQ(broken_promise(rules, dealt.floor, dealt.solved_line), "") << "seed " << seed;
  });
}

TEST(Deal, ALayoutIsTheSameInARunOfAnyLengthButForItsTreasure) {
  testing::check_property([] {
    const int preset = any_between(0, kPresetCount - 1);
    const int depth = any_between(1, 5);
    const std::string seed = any_seed();
    const auto level_in_run_of = [&](int levels) {
      return deal(*preset_rules(preset, {{&options::kLevels, levels}}), seed, depth).floor.level;
    };
    Level last = level_in_run_of(depth);
    RC_ASSERT(last.treasure.has_value());
    last.treasure.reset();
    RC_ASSERT(last == level_in_run_of(depth + any_between(1, 5)));
  });
}

TEST(Deal, TheTreasureSeldomLiesOnTheWayOut) {
  for (int preset = 0; preset < kPresetCount; ++preset) {
    int on_the_way = 0;
    for (int seed = 0; seed < 100; ++seed) {
      const Level level = deal(*preset_rules(preset), std::to_string(seed), 1).floor.level;
      const DistanceMap from_treasure = distances_from(level, level.treasure.value());
      const int route = distances_from(level, level.exit)[level.entrance];
      if (from_treasure[level.entrance] + from_treasure[level.exit] == route) ++on_the_way;
    }
    EXPECT_LE(on_the_way, 5) << preset;
  }
}

TEST(Solver, GivesUpOnALevelThatCantBeBeaten) {
  const MonsterRules monster{.speed_milli = kMilli, .chase_milli = kMilli, .vision = 10};
  for (const char* row : {"<.$.M.>", "<.>.$", "<$#>"}) {
    EXPECT_EQ(find_winning_line({drawn_level({row}), Dice("seed", "monsters")}, monster), std::nullopt)
        << row;
  }
}

TEST(Solver, LeadsAHunterAroundALoop) {
  const SharedRules rules = rules_with({{&options::kMonsterChase, kMilli}});
  const Floor floor{drawn_level({"<......M.$>", ".###.######", ".....######"}), Dice("seed", "monsters")};
  EXPECT_TRUE(
      audit::wins_with_treasure(*rules, floor, find_winning_line(floor, rules->monster).value_or("")));
}

}  // namespace
}  // namespace fairdelve::game
