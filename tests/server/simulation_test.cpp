#include "tests/simulation/simulation.hpp"

#include <gmock/gmock.h>

#include "game/rules/mode.hpp"

namespace fairdelve::simulation {
namespace {

using ::testing::StartsWith;

// Two bring a player back to a match that they had left, and two crash just after a refused sign of life.
// In the last, a roster comes after the offer of another game.
TEST(Simulation, RareSeedsBreakNoPromise) {
  for (const int seed : {55'817, 90'026, 73'953, 82'542, 37'315}) {
    EXPECT_EQ(simulate(seed).violation, "") << seed;
  }
}

TEST(Simulation, FiveHundredSeedsMeetEveryFaultAndEndingAndBreakNoPromise) {
  Counts sums;
  for (int seed = 0; seed < 500; ++seed) {
    const simulation::Run run = simulate(seed);
    ASSERT_EQ(run.violation, "") << "build/bin/fairdelve-simulate " << seed;
    for (const auto& [name, times] : run.counts) sums[name] += times;
  }
  for (const char* fault :
       {"clock jump", "crash", "crash after a write", "crash before a write", "failed reads", "full disk",
        "lost message", "reconnection", "reorg", "repeated message", "silent daemon", "stall"}) {
    EXPECT_GT(sums[std::string("fault: ") + fault], 20) << fault;
  }
  for (const char* fault : {"dead node", "drained node", "lost commit answer", "partition between nodes",
                            "partition from the database", "paused node"}) {
    EXPECT_GT(sums[std::string("fault: ") + fault], 10) << fault;
  }
  EXPECT_EQ(sums["runs with three nodes"], 100);
  EXPECT_GT(sums["takeovers"], 20);
  EXPECT_GT(sums["relays"], 100);
  for (const char* ending : {"caught", "escaped", "forfeit", "outlasted", "timeout", "daemon_silent",
                             "missing_reveal", "server_down", "store_unavailable"}) {
    EXPECT_GT(sums[std::string("ending: ") + ending], 0) << ending;
  }
  for (const std::string_view mode : game::mode_names()) {
    EXPECT_GT(sums["mode: " + std::string(mode)], 20) << mode;
  }
  EXPECT_GT(sums["losses after an outage"], 20);
  EXPECT_GT(sums["multipliers held by an outage"], 20);
  EXPECT_GT(sums["exits overturned"], 0);
  for (const char* count : {"bets settled", "bets cancelled", "bet_spent", "bet_expired", "bet_mismatch"}) {
    EXPECT_GT(sums[count], 10) << count;
  }
  EXPECT_GT(sums["records verified"], sums["games"] / 2);
}

TEST(Simulation, OneSeedGivesTheSameBytesEveryTime) {
  for (int seed = 0; seed < 10; ++seed) {
    const std::size_t digest = simulate(seed).digest;
    EXPECT_EQ(simulate(seed).digest, digest);
    EXPECT_NE(simulate(seed + 1).digest, digest);
  }
}

std::string first_violation_with(Plant plant, std::string_view other_than = "none") {
  for (int seed = 0; seed < 500; ++seed) {
    if (std::string violation = simulate(seed, plant).violation;
        !violation.empty() && !violation.starts_with(other_than)) {
      return violation;
    }
  }
  return "none";
}

TEST(Simulation, FindsEachPlantedBug) {
  EXPECT_EQ(first_violation_with(Plant::lost_turn), "a turn was told before it was stored");
  EXPECT_THAT(first_violation_with(Plant::lost_ending), StartsWith("a server seed left before"));
  EXPECT_EQ(first_violation_with(Plant::second_ending), "a game has two results");
  EXPECT_THAT(first_violation_with(Plant::forged_result), StartsWith("a proof fails the check"));
  EXPECT_EQ(first_violation_with(Plant::unspent_bet, "a bet isn't"), "a bet was used twice");
  EXPECT_THAT(first_violation_with(Plant::leaked_seed), StartsWith("a server seed left before"));
  EXPECT_THAT(first_violation_with(Plant::forgotten_outage, "a multiplier"),
              StartsWith("a game was lost to a block"));
  EXPECT_THAT(first_violation_with(Plant::forgotten_outage, "a game was lost"),
              StartsWith("a multiplier rose"));
}

TEST(Simulation, FindsEachPlantedHoleInTheFence) {
  for (const Plant plant : {Plant::fence_ignores_takeover, Plant::fence_ignores_lost_answer}) {
    std::string violation;
    for (int seed = 0; seed < 500 * kSeedsPerCluster && violation.empty(); seed += kSeedsPerCluster) {
      violation = simulate(seed, plant).violation;
    }
    EXPECT_THAT(violation, ::testing::AnyOf(StartsWith("a turn was stored"), "a game has two results"));
  }
}

}  // namespace
}  // namespace fairdelve::simulation
