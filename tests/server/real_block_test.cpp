#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

/// payout_test.cpp has what these waits do to the multiplier.
Heard but_for_prizes(Heard heard) {
  std::erase(heard, "game_prize");
  return heard;
}

class RealBlock : public ::testing::Test {
 protected:
  RealBlock() {
    rig.report_tip(100);
    guest.start_game();
  }

  /// While the daemon keeps naming the same tip.
  void pass(base::Millis span_ms) {
    for (base::Millis left = span_ms; left > 0; left -= 500) {
      rig.pass(std::min<base::Millis>(left, 500));
      rig.chain().report(rig.now(), *rig.chain().latest()->tip);
    }
  }

  Heard after_tip(std::int64_t height, std::string_view branch = "main") {
    rig.report_tip(height, branch);
    return but_for_prizes(guest.hear());
  }

  Rig rig{{{"BLOCK_SOURCE", "daemon"}, {"GAME_START_GRACE_MS", "2000"}, {"DAEMON_SILENCE_MS", "10000"}}};
  Guest guest{rig};
};

TEST_F(RealBlock, WithinTheGraceTimeMovesTheDeadlineOn) {
  EXPECT_EQ(guest.promise()["startBlock"]["height"].integer(), 100);
  rig.pass(2000);
  EXPECT_THAT(after_tip(101), ElementsAre("game_race 102"));
  rig.pass(1);
  ASSERT_THAT(after_tip(102), ElementsAre("game_over timeout"));
  EXPECT_EQ(guest.height_of("graceBlock"), 101);
  EXPECT_EQ(guest.ended_at(), rig.now());
}

TEST_F(RealBlock, ThatMayHaveLandedInTheGraceTimeWhileTheDaemonHungDoesNotCount) {
  pass(500);
  rig.pass(4000);
  EXPECT_THAT(after_tip(101), ElementsAre("game_race 102"));
  rig.pass(4000);
  EXPECT_THAT(after_tip(102), ElementsAre("game_over timeout"));
}

TEST_F(RealBlock, LetsGamesStartAgainOnceADipIsMadeUp) {
  after_tip(97);
  after_tip(99);
  EXPECT_TRUE(rig.registry().capacity.refusal());
  after_tip(100);
  EXPECT_FALSE(rig.registry().capacity.refusal());
}

TEST_F(RealBlock, ThatComesLongAfterABriefRestartCountsWhateverItsStamp) {
  pass(5000);
  const base::Millis stamp = rig.now() - 2000;
  rig.restart(300);
  guest.come_back();
  after_tip(100);
  pass(20'000);
  rig.chain().report(rig.now(), {.height = 101, .hash = std::string(64, 'a'), .stamped_at = stamp});
  rig.registry().games.wake_all();
  EXPECT_EQ(guest.hear().back(), "game_over timeout");
}

TEST_F(RealBlock, ThatIsStampedDuringAnOutageVoidsTheGameThoughTheDaemonFirstNamesItsOldTip) {
  rig.restart(60'000);
  guest.come_back();
  after_tip(100);
  rig.chain().report(rig.now(),
                     {.height = 101, .hash = std::string(64, 'a'), .stamped_at = rig.now() - 30'000});
  rig.registry().games.wake_all();
  ASSERT_THAT(guest.hear(), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "server_down");
}

TEST_F(RealBlock, ThatWasMinedLongBeforeTheGameVoidsIt) {
  // The slack for a miner's clock is five of Wownero's mean block times.
  const base::Millis slack_ms = 5 * rig.rules().block_time_ms;
  std::int64_t height = 100;
  for (const auto& [early_ms, ending] :
       {std::pair(slack_ms, "game_over timeout"), {slack_ms + 1, "game_over void"}}) {
    pass(3000);
    ++height;
    rig.chain().report(rig.now(), {.height = height,
                                   .hash = fmt::format("{:064}", height),
                                   .stamped_at = guest.promise()["startedAt"].integer() - early_ms});
    rig.registry().games.wake_all();
    EXPECT_THAT(guest.hear(), ElementsAre(ending));
    guest.start_game();
  }
}

TEST_F(RealBlock, ThatIsSeenJustAfterAStallVoidsTheGame) {
  pass(3000);
  rig.stall(5000);
  pass(500);
  ASSERT_THAT(after_tip(101), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "server_down");
}

TEST_F(RealBlock, IsNotNamedByAGameThatEndsFirst) {
  guest.say(protocol::Forfeit{});
  EXPECT_FALSE(guest.result().find("graceBlock"));
  guest.start_game();
  rig.pass(2000);
  guest.say(protocol::Forfeit{});
  EXPECT_EQ(guest.height_of("graceBlock"), 100);
  EXPECT_FALSE(guest.result().find("endBlock"));
}

TEST_F(RealBlock, ThatOnlyMakesUpForADipInTheGraceTimeEndsNothing) {
  EXPECT_THAT(after_tip(97), IsEmpty());
  pass(9999);
  EXPECT_TRUE(rig.registry().capacity.refusal()) << "block 98 may be one that the server has seen";
  pass(1);
  Guest latecomer(rig);
  latecomer.start_game();
  pass(3000);
  EXPECT_THAT(after_tip(100, "rival"), IsEmpty());
  EXPECT_EQ(latecomer.height_of("endBlock"), 98);
  ASSERT_THAT(after_tip(104, "rival"), ElementsAre("game_over timeout"));
  EXPECT_EQ(guest.height_of("endBlock"), 101);
}

TEST_F(RealBlock, CountsFromWhenItWasSeenHoweverLateTheGameLooks) {
  pass(3000);
  rig.disk().is_paused = true;
  guest.send(move_on(0));
  guest.send(move_on(1));
  guest.send(move_on(2));
  rig.pass(150);
  const base::Millis seen_at = rig.now();
  rig.report_tip(101);
  rig.pass(500);
  rig.report_tip(100);
  rig.disk().is_paused = false;
  EXPECT_THAT(guest.hear(),
              ElementsAre("game_update 1", "game_update 2", "game_over timeout", "error no_game"));
  EXPECT_EQ(guest.ended_at(), seen_at);
}

TEST_F(RealBlock, IsStillRacedAfterARestart) {
  after_tip(101);
  rig.restart(5000);
  EXPECT_TRUE(rig.registry().capacity.refusal());
  rig.report_tip(101);
  EXPECT_THAT(guest.come_back(),
              ElementsAre("welcome", "game_start resumed", "game_update 0", "game_race 102"));
  rig.pass(5001);
  EXPECT_THAT(after_tip(102), ElementsAre("game_over timeout"));
}

TEST_F(RealBlock, IsNotToldToHaveMovedOnUnlessThatIsStored) {
  rig.store().refuse_writes();
  EXPECT_THAT(after_tip(101), ElementsAre());
  rig.store().recover();
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome", "game_start resumed", "game_update 0"));
}

// A node that adopts a game has been following the chain all along.
TEST_F(RealBlock, ThatLandedBeforeAnAdoptionVoidsTheGameAndOneAfterItEndsIt) {
  for (const int tip_at_adoption : {100, 102}) {
    Rig adopting(testing::Environment{{"BLOCK_SOURCE", "daemon"}, {"GAME_START_GRACE_MS", "0"}});
    adopting.report_tip(100);
    Guest player(adopting);
    player.start_game();
    adopting.restart(1000, [&] { adopting.report_tip(tip_at_adoption); });
    player.come_back();
    adopting.report_tip(tip_at_adoption);
    adopting.pass(1001);
    if (tip_at_adoption == 100) adopting.report_tip(101);
    EXPECT_THAT(but_for_prizes(player.hear()),
                ElementsAre(tip_at_adoption == 100 ? "game_over timeout" : "game_over void"));
  }
}

TEST_F(RealBlock, ThatLandedDuringARestartVoidsTheGameEvenIfTheDaemonLagsAtFirst) {
  rig.restart(5000);
  guest.come_back();
  EXPECT_THAT(after_tip(95), IsEmpty());
  ASSERT_THAT(after_tip(103), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "server_down");
}

TEST_F(RealBlock, IsStampedOnTheGamesClockAfterTheSystemsWentBack) {
  pass(3000);
  guest.play("W");
  rig.set_clock_by(-3'600'000);
  rig.restart();
  rig.report_tip(100);
  rig.pass(1000);
  rig.report_tip(101);
  rig.settle();
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome", "game_over timeout"));
}

TEST_F(RealBlock, WhileMovesAreRefusedVoidsTheGame) {
  pass(3000);
  rig.store().refuse_writes();
  after_tip(101);
  rig.store().recover();
  rig.pass(kStoreRetryMs);
  ASSERT_THAT(guest.heard(), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "store_unavailable");
}

TEST_F(RealBlock, ThatNoDaemonCouldTellOfVoidsTheGameAtTheRulesLimit) {
  rig.pass(9999);
  after_tip(100);
  rig.pass(9999);
  EXPECT_THAT(guest.heard(), IsEmpty());
  rig.pass(1);
  ASSERT_THAT(guest.heard(), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "daemon_silent");
  EXPECT_TRUE(rig.registry().capacity.refusal());
}

TEST_F(RealBlock, OfAnotherNetworkNeverEndsAGame) {
  rig.restart(0);
  guest.come_back();
  rig.chain().report(rig.now(), {.height = 101, .hash = std::string(64, 'a'), .network = "regtest"});
  rig.registry().games.wake_all();
  pass(10'000);
  ASSERT_THAT(but_for_prizes(guest.heard()), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "daemon_silent");
}

TEST_F(RealBlock, OfAnotherChainNeverEndsAGame) {
  rig.configure({{"BLOCK_SOURCE", "daemon"}, {"CRYPTO_TYPE", "BTC"}});
  rig.restart(5000);
  guest.come_back();
  EXPECT_THAT(after_tip(900'000), IsEmpty());
  rig.pass(10'000);
  ASSERT_THAT(guest.heard(), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "daemon_silent");
}

}  // namespace
}  // namespace fairdelve::server
