// Time for which the server couldn't take a player's message is given back.

#include "tests/server/party.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kOutageMs = 10'000;
/// An outage is dated to the heartbeat on either side of it.
constexpr base::Millis kDatingMs = 1500;

using Fault = std::function<void(Rig&, Guest&)>;

struct NamedFault {
  const char* name;
  const char* reason;
  Fault cause;  ///< It lasts kOutageMs.
};

void PrintTo(const NamedFault& fault, std::ostream* out) {
  *out << fault.name;
}

void restart_after(Rig& rig, Guest& guest, base::Millis downtime_ms) {
  rig.restart(downtime_ms);
  guest.come_back();
}

std::vector<NamedFault> every_fault() {
  return {{"Stall", "server_down", [](Rig& rig, Guest& /*guest*/) { rig.stall(kOutageMs); }},
          {"StallOfAnotherThread", "server_down",
           [](Rig& rig, Guest& /*guest*/) {
             rig.executors()[1].is_paused = true;
             rig.pass(kOutageMs);
             rig.executors()[1].is_paused = false;
           }},
          {"Restart", "server_down", [](Rig& rig, Guest& guest) { restart_after(rig, guest, kOutageMs); }},
          {"StallAndThenACrash", "server_down",
           [](Rig& rig, Guest& guest) {
             rig.stall(kOutageMs);
             rig.settle();
             restart_after(rig, guest, 0);
           }},
          {"TwoRestarts", "server_down",
           [](Rig& rig, Guest& guest) {
             restart_after(rig, guest, kOutageMs - 100);
             restart_after(rig, guest, 100);
           }},
          {"RefusingStore", "store_unavailable",
           [](Rig& rig, Guest& guest) {
             rig.store().refuse_writes();
             guest.send(move_on(0));
             rig.pass(kOutageMs);
             rig.store().recover();
           }},
          {"HangingStore", "store_unavailable", [](Rig& rig, Guest& guest) {
             rig.disk().is_paused = true;
             guest.send(move_on(0));
             rig.pass(kOutageMs);
             rig.disk().is_paused = false;
           }}};
}

class AnOutage : public ::testing::TestWithParam<NamedFault> {
 protected:
  /// Returns how the game ends.
  std::string with_outage_from(base::Millis before_block_ms) {
    guest.start_game();
    const base::Millis block = guest.block_time();
    rig.pass_until(block - before_block_ms);
    GetParam().cause(rig, guest);
    rig.pass_until(std::max(block, rig.now()) + kStoreRetryMs);
    const std::string outcome = guest.last("game_over")["outcome"].text();
    return outcome == "void" ? guest.void_reason() : outcome;
  }

  Rig rig;
  Guest guest{rig};
};

TEST_P(AnOutage, AcrossTheBlockVoidsTheGame) {
  EXPECT_EQ(with_outage_from(kOutageMs / 2), GetParam().reason);
}

TEST_P(AnOutage, VoidsAGameWhoseBlockLandsWithinAsLongAgain) {
  EXPECT_EQ(with_outage_from(2 * kOutageMs), GetParam().reason);
}

TEST_P(AnOutage, DoesNotExcuseALaterBlock) {
  EXPECT_EQ(with_outage_from((2 * kOutageMs) + kDatingMs), "timeout");
}

TEST_P(AnOutage, HoldsTheMultiplierStillForAsLongAsABlockWouldVoidTheGameAndALaterCrashForgetsNoneOfIt) {
  rig.configure({{"GAME_START_GRACE_MS", "1000"}, {"BLOCK_TIME_MS", "86400000"}});
  restart_after(rig, guest, 0);
  guest.start_game();
  const base::Millis started_at = rig.now();
  rig.pass(5000);
  GetParam().cause(rig, guest);
  rig.pass(1000);
  const base::JsonField told = guest.last(guest.has_heard("game_prize") ? "game_prize" : "game_start");
  EXPECT_NEAR(told["exposedMs"].small_integer(0, INT32_MAX), 4000, kDatingMs / 2.0);
  EXPECT_NEAR(told["risesInMs"].small_integer(0, INT32_MAX), kOutageMs, kDatingMs);

  rig.pass(60'000);
  restart_after(rig, guest, kOutageMs);
  rig.pass(60'000);
  guest.come_back();
  guest.say(protocol::Forfeit{});
  const base::Millis safe_ms = guest.result()["safeMs"].integer();
  EXPECT_THAT(safe_ms, ::testing::AllOf(::testing::Ge(4 * kOutageMs),
                                        ::testing::Le((4 * kOutageMs) + (2 * kDatingMs))));
  EXPECT_EQ(guest.last("game_start")["exposedMs"].integer(), rig.now() - started_at - 1000 - safe_ms);
}

class ABriefOutage : public ::testing::Test {
 protected:
  static constexpr base::Millis kBriefMs = 1000;
  static constexpr base::Millis kShortestStallMs = kLongestStallMs + 100;

  ABriefOutage() {
    guest.start_game();
    rig.pass(5000);
  }

  /// The turn comes before the next heartbeat.
  base::Millis safe_ms_after_a_turn_and_a_crash(int turn = 0) {
    rig.store().recover();
    guest.say(move_on(turn));
    EXPECT_EQ(guest.turn(), turn + 1);
    return safe_ms_after_a_crash();
  }

  base::Millis safe_ms_after_a_crash() {
    restart_after(rig, guest, 0);
    rig.pass(10'000);
    guest.say(protocol::Forfeit{});
    const auto safe_ms = guest.result().find("safeMs");
    return safe_ms ? safe_ms->integer() : 0;
  }

  Rig rig{{{"GAME_START_GRACE_MS", "1000"}, {"BLOCK_TIME_MS", "86400000"}}};
  Guest guest{rig};
};

TEST_F(ABriefOutage, IsNotForgottenThoughTheRestartsFirstWriteIsRefused) {
  rig.restart(kBriefMs, [this] { rig.store().refuse_writes(); });
  guest.come_back();
  EXPECT_GE(safe_ms_after_a_turn_and_a_crash(), 2 * kBriefMs);
}

TEST_F(ABriefOutage, IsStoredOnceTheStoreIsBackThoughNoTurnIsPlayed) {
  rig.restart(kBriefMs, [this] { rig.store().refuse_writes(); });
  rig.settle();
  rig.store().recover();
  rig.pass(60'000);
  EXPECT_EQ(safe_ms_after_a_crash(), 2 * (kBriefMs + kStoreRetryMs));
}

TEST_F(ABriefOutage, OfTheStoreIsNotForgottenEither) {
  rig.store().refuse_writes();
  guest.send(move_on(0));
  rig.pass(kBriefMs);
  EXPECT_GE(safe_ms_after_a_turn_and_a_crash(), 2 * kBriefMs);
}

// The heartbeat that waits behind it is asked for later, and so isn't slow.
TEST_F(ABriefOutage, OfOneSlowWriteIsNotForgotten) {
  rig.disk().is_paused = true;
  guest.send(move_on(0));
  rig.pass(kShortestStallMs);
  rig.disk().is_paused = false;
  rig.settle();
  EXPECT_GE(safe_ms_after_a_turn_and_a_crash(/*turn=*/1), 2 * kShortestStallMs);
}

// The server dies before it hears that either was stored.
TEST_F(ABriefOutage, OfAHangingHeartbeatIsNotHiddenByATurnBehindIt) {
  rig.disk().is_paused = true;
  rig.pass(ServedUntil::kWrittenEveryMs + 1100);
  guest.send(move_on(0));
  rig.pass(kShortestStallMs - 1100);
  rig.disk().is_paused = false;
  while (rig.disk().run_one()) {
  }
  EXPECT_GE(safe_ms_after_a_crash(), 2 * kShortestStallMs);
  EXPECT_EQ(guest.turn(), 1);
}

TEST_F(ABriefOutage, OfAnotherThreadIsNotForgottenWhileItLasts) {
  rig.executors()[1].is_paused = true;
  rig.pass(kShortestStallMs);
  EXPECT_GE(safe_ms_after_a_turn_and_a_crash(), 2 * kShortestStallMs);
}

TEST_F(ABriefOutage, OfAnotherThreadIsNotForgottenOnceItHasEnded) {
  rig.executors()[1].is_paused = true;
  rig.pass(kShortestStallMs);
  rig.executors()[1].is_paused = false;
  rig.settle();
  EXPECT_GE(safe_ms_after_a_turn_and_a_crash(), 2 * kShortestStallMs);
}

// The last sign of life is from before the stall was long enough to count.
TEST_F(ABriefOutage, OfAnotherThreadIsNotForgottenIfItEndsInACrash) {
  rig.executors()[1].is_paused = true;
  rig.pass(kShortestStallMs);
  EXPECT_GE(safe_ms_after_a_crash(), 2 * kShortestStallMs);
}

TEST_P(AnOutage, StartsTheIdleLimitAgain) {
  rig.configure(without_block({{"IDLE_LIMIT_MS", "5000"}}));
  restart_after(rig, guest, 0);
  guest.start_game();
  rig.pass(2000);
  GetParam().cause(rig, guest);
  rig.pass(4999);
  EXPECT_FALSE(guest.has_heard("game_over"));
  rig.pass(kDatingMs);
  EXPECT_EQ(guest.heard().back(), "game_over forfeit");
}

INSTANTIATE_TEST_SUITE_P(Of, AnOutage, ::testing::ValuesIn(every_fault()),
                         ::testing::PrintToStringParamName());

TEST_F(InGame, AStallOfAnotherThreadJustBeforeTheBlockIsWaitedOutBeforeTheGameIsJudged) {
  const base::Millis block = guest.block_time();
  rig.pass_until(block - 500);
  rig.executors()[1].is_paused = true;
  rig.pass(1000);
  EXPECT_THAT(guest.heard(), IsEmpty());
  rig.pass(2000);
  EXPECT_THAT(guest.heard(), ElementsAre("game_over void"));
}

TEST_F(InGame, AnOutageBeforeItsStartExcusesNothing) {
  guest.say(protocol::Forfeit{});
  rig.stall(3'600'000);
  rig.settle();
  guest.start_game();
  rig.pass_until(guest.block_time());
  EXPECT_THAT(guest.heard(), ElementsAre("game_over timeout"));
}

TEST_F(InGame, TimeThatOlderGamesAreOwedIsNotGivenToANewOneAtTheNextRestart) {
  restart_after(rig, guest, 3'600'000);
  guest.start_game();
  const base::Millis block = guest.block_time();
  rig.pass_until(block - kOutageMs);
  restart_after(rig, guest, 25);
  rig.pass_until(block);
  EXPECT_THAT(guest.heard(), ElementsAre("game_over timeout"));
}

TEST(AStall, StartsTheTimeForASealAndForASeedAgain) {
  Rig rig;
  Party party(rig, 2);
  party.take_offer();
  rig.stall(2 * kRevealMs);
  rig.pass(kRevealMs - 1);
  party.all_send(&Guest::seal);
  ASSERT_THAT(party[1].heard(), ElementsAre("roster"));

  party[0].say(party[0].acceptance());
  rig.stall(2 * kRevealMs);
  rig.pass(kRevealMs - 1);
  EXPECT_THAT(party[1].heard(), IsEmpty());
  rig.pass(1);
  ASSERT_THAT(party[1].heard(), ElementsAre("game_over void"));
  EXPECT_EQ(party[1].result()["missing"].dump(), "[1]");
}

TEST(TimeOwed, AddsUpAndCountsAnOverlapOnce) {
  const auto until = [](std::vector<Outage> outages) {
    return time_owed(std::move(outages), 100, 1000).until;
  };
  EXPECT_EQ(until({{200, 210}}), 220);
  EXPECT_EQ(until({{200, 210}, {205, 220}, {206, 207}}), 240);
  EXPECT_EQ(until({{215, 218}, {200, 210}}), 226);
  EXPECT_EQ(until({{200, 210}, {500, 501}}), 502);
  EXPECT_EQ(until({{0, 110}}), 120);
  EXPECT_EQ(until({{0, 99}, {1001, 2000}}), 0);
}

}  // namespace
}  // namespace fairdelve::server
