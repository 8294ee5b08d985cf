// What a game pays, as the server runs it. Each proof is also verified, as it comes.

#include <numeric>

#include "tests/server/party.hpp"

namespace fairdelve::server {
namespace {

/// Plays the winning line but for its last step, which it returns.
std::string walk_to_the_exit(Guest& guest) {
  const std::vector<std::string> lines = guest.lines();
  const std::string line = std::accumulate(lines.begin(), lines.end(), std::string());
  guest.play(line.substr(0, line.size() - 1));
  return line.substr(line.size() - 1);
}

Heard step(Guest& guest, const std::string& letter) {
  return guest.say(move_on(guest.turn(), game::move_lettered(letter[0]).value()));
}

std::int64_t paid_to(const Guest& guest, int seat = 0) {
  return guest.result()["seats"].items().at(seat)["multiplierMilli"].integer();
}

TEST_F(InGame, LingeringByTheExitRaisesTheMultiplierUpToTheLastMomentBeforeTheBlock) {
  EXPECT_EQ(guest.last("game_start")["risesInMs"].integer(), 60'000);
  const base::Millis block = guest.block_time();
  const std::string last = walk_to_the_exit(guest);
  rig.pass_until(block - 1);
  ASSERT_EQ(step(guest, last).back(), "game_over escaped");
  const base::Millis exposed_ms = block - 100 - guest.promise()["startedAt"].integer() - 60'000;
  EXPECT_EQ(paid_to(guest), 1000 + (800 * exposed_ms / 300'000));
  EXPECT_GT(paid_to(guest), 1000);
  EXPECT_FALSE(guest.result().find("safeMs"));
}

TEST(Upgrade, EndsALiveGameUnderTheOddsThatItSigned) {
  Rig rig{{{"ESCAPE_MULTIPLIER", "2"}, {"TREASURE_MULTIPLIER", "3"}}};
  Guest guest(rig);
  guest.start_game();
  const std::string last = walk_to_the_exit(guest);
  rig.configure({});
  rig.restart(1000);
  guest.come_back();
  step(guest, last);
  EXPECT_EQ(paid_to(guest), 3000);
}

TEST(PrivateRoom, PaysTwoAccountsOfOnePersonLessThanTheyPutInWhateverTheMultipliers) {
  Rig rig{{{"ESCAPE_MULTIPLIER", "2"}}};
  Party party(rig, 2);
  party.start("survival");
  party[0].send(protocol::Forfeit{});
  rig.pass(kTickMs);
  EXPECT_EQ(paid_to(party[1], 0), 0);
  EXPECT_EQ(paid_to(party[1], 1), 1900);
  EXPECT_EQ(party[1].result()["wonBy"].text(), "survival");
}

class AtTheExit : public ::testing::Test {
 protected:
  AtTheExit() {
    rig.report_tip(100);
    guest.start_game();
    last = walk_to_the_exit(guest);
    rig.report_tip(100);
    pass(70'000);
    guest.heard();
  }

  /// While the daemon keeps naming the same tip.
  void pass(base::Millis span_ms) {
    for (base::Millis left = span_ms; left > 0; left -= 500) {
      rig.pass(std::min<base::Millis>(left, 500));
      rig.report_tip(100);
    }
  }

  void leave() {
    ASSERT_THAT(step(guest, last),
                ElementsAre(HasSubstr("game_update"), "game_event escaped", "game_exiting escaped"));
    left_at = rig.now();
  }

  Heard after_block() {
    rig.report_tip(101);
    return guest.hear();
  }

  Rig rig{{{"BLOCK_SOURCE", "daemon"}}};
  Guest guest{rig};
  std::string last;
  base::Millis left_at = 0;
};

TEST_F(AtTheExit, AnEscapeStandsOnceTheDaemonHasAnsweredAQuestionFromAfterTheDelay) {
  leave();
  EXPECT_EQ(guest.last("game_exiting")["waitMs"].integer(), 3000);
  pass(2999);
  rig.pass(500);
  rig.chain().report(left_at + 2999, *rig.chain().latest()->tip);
  rig.pass(100);
  EXPECT_THAT(guest.heard(), IsEmpty());

  // The block right behind that answer comes too late, though the game hears of both at once.
  rig.report_tip(100);
  ASSERT_THAT(after_block(), ElementsAre("game_over escaped"));
  EXPECT_EQ(guest.ended_at(), left_at);
  EXPECT_EQ(paid_to(guest), guest.last("game_exiting")["multiplierMilli"].integer());
  EXPECT_GT(paid_to(guest), 1000);
}

TEST_F(AtTheExit, ABlockWithinTheDelayIsATimeoutThatNoReconnectionOrForfeitChanges) {
  leave();
  pass(1000);
  EXPECT_THAT(guest.say(protocol::Forfeit{}), ElementsAre("error no_game"));
  EXPECT_THAT(guest.come_back(),
              ElementsAre("welcome", "game_start resumed", HasSubstr("game_update"), "game_exiting escaped"));
  EXPECT_EQ(guest.last("game_exiting")["waitMs"].integer(), 2000);
  EXPECT_THAT(guest.say(move_on(guest.turn() - 1)), ElementsAre("error no_game"));
  EXPECT_THAT(guest.say(protocol::ReceiptRequest{}), ElementsAre("receipt"));
  pass(1000);
  ASSERT_THAT(after_block(), ElementsAre("game_over timeout"));
  EXPECT_EQ(guest.result()["exitAt"].integer(), left_at);
  EXPECT_EQ(paid_to(guest), 0);
}

TEST_F(AtTheExit, ABlockLongAfterTheDelayGetsANoteAndIsCounted) {
  leave();
  rig.pass(5001);
  ASSERT_THAT(after_block(), ElementsAre("game_over timeout"));
  const base::JsonField proof = guest.last("game_over")["proof"];
  EXPECT_THAT(fairness::verify(proof, {}).doubts, ElementsAre(HasSubstr("held that move's ending back")));
  const fairness::Counts counts = finished_game_of(fairness::read_proof(proof)).counts;
  EXPECT_EQ(counts.at("exitsLost"), 1);
  EXPECT_EQ(counts.at("exitsLostLate"), 1);
}

TEST_F(AtTheExit, AnEscapeOutlastsARestartAndWaitsForAFreshAnswer) {
  leave();
  rig.restart(10'000, [this] { rig.report_tip(100); });
  rig.pass(1000);
  EXPECT_EQ(guest.come_back().back(), "game_exiting escaped");
  pass(1000);
  ASSERT_THAT(guest.heard(), ElementsAre("game_over escaped"));
  EXPECT_EQ(guest.ended_at(), left_at);
  EXPECT_FALSE(guest.result().find("safeMs"));
}

TEST_F(AtTheExit, ABlockDuringARestartVoidsTheGameThoughTheNewServerHasHeardOfItAlready) {
  leave();
  rig.restart(10'000, [this] { rig.report_tip(101); });
  guest.come_back();
  rig.pass(1000);
  ASSERT_THAT(after_block(), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "server_down");
}

TEST_F(AtTheExit, ASilentDaemonOrOneThatHasFallenBehindLetsNothingStand) {
  rig.report_tip(99);
  leave();
  rig.pass(5000);
  rig.report_tip(99);
  rig.pass(27'999);
  EXPECT_THAT(guest.heard(), IsEmpty());
  rig.pass(1);
  ASSERT_THAT(guest.heard(), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "daemon_silent");
}

class SilentAtFirst : public ::testing::Test {
 protected:
  SilentAtFirst() {
    rig.report_tip(100);
    guest.start_game();
  }

  std::int64_t final_safe_ms() {
    guest.say(protocol::Forfeit{});
    return guest.result()["safeMs"].integer();
  }

  Rig rig{{{"BLOCK_SOURCE", "daemon"}, {"GAME_START_GRACE_MS", "2000"}}};
  Guest guest{rig};
};

TEST_F(SilentAtFirst, TheMultiplierIsSeenToStandStillAndAnExitIsPromisedWhatItGets) {
  const std::string last = walk_to_the_exit(guest);
  rig.pass(5000);
  EXPECT_EQ(guest.last("game_prize")["exposedMs"].integer(), 0);
  EXPECT_GT(guest.last("game_prize")["risesInMs"].integer(), 1000);
  step(guest, last);
  EXPECT_EQ(guest.last("game_exiting")["multiplierMilli"].integer(), 1000);
  rig.pass(3000);
  rig.report_tip(100);
  EXPECT_EQ(guest.hear().back(), "game_over escaped");
  EXPECT_EQ(paid_to(guest), 1000);
}

TEST_F(SilentAtFirst, NoWaitForTheDaemonIsForgottenInARestart) {
  rig.pass(12'000);
  rig.report_tip(100);
  rig.pass(600);
  EXPECT_EQ(guest.last("game_prize")["risesInMs"].integer(), 0);
  for (int restarts = 0; restarts < 2; ++restarts) {
    rig.restart(0);
    rig.pass(5000);
  }
  for (int seconds = 0; seconds < 30; ++seconds) {
    rig.report_tip(100);
    rig.pass(1000);
  }
  guest.come_back();
  // Ten seconds of late grace, and ten of outage, which are given back.
  EXPECT_THAT(final_safe_ms(), ::testing::AllOf(::testing::Ge(28'000), ::testing::Le(32'000)));
}

TEST_F(SilentAtFirst, TheWaitAfterARestartEndsWithTheDaemonsAnswerForTheNextServerToo) {
  rig.restart(0);
  rig.pass(12'000);
  for (int seconds = 0; seconds < 60; ++seconds) {
    rig.report_tip(100);
    rig.pass(1000);
  }
  rig.restart(0);
  rig.report_tip(100);
  guest.come_back();
  // Twice the wait, but for the grace time.
  EXPECT_EQ(final_safe_ms(), 22'000);
}

TEST_F(SilentAtFirst, ASilenceThatEndsInARestartIsSafeTimeToo) {
  rig.pass(12'000);
  rig.restart(0);
  rig.report_tip(100);
  guest.come_back();
  EXPECT_EQ(guest.last("game_start")["exposedMs"].integer(), 0);
  EXPECT_EQ(final_safe_ms(), 10'000);
}

}  // namespace
}  // namespace fairdelve::server
