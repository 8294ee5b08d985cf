// The server's clock is set across a restart. Each proof is verified beside its record, by the player's
// clock.

#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

class ClockStep : public InGame, public ::testing::WithParamInterface<base::Millis> {
 protected:
  base::Millis signed_duration_ms() const {
    return guest.result()["endedAt"].integer() - guest.promise()["startedAt"].integer();
  }
  base::Millis true_duration_ms() const { return rig.true_time() - guest.promise()["startedAt"].integer(); }
};

INSTANTIATE_TEST_SUITE_P(By, ClockStep, ::testing::Values(5000, 3'600'000, -5000, -3'600'000));

TEST_P(ClockStep, LeavesTheBlockWhereItWasByThePlayersClock) {
  guest.play("WWW");
  const base::Millis block = guest.block_time();
  rig.pass(3000);
  rig.set_clock_by(GetParam());
  rig.restart(1000);
  guest.come_back();
  rig.pass(block - 1 - rig.true_time());
  EXPECT_THAT(guest.heard(), ::testing::Not(::testing::Contains(::testing::StartsWith("game_over"))));
  rig.pass(1);
  EXPECT_THAT(guest.heard(), ::testing::Contains("game_over timeout"));
}

TEST_P(ClockStep, IsNotCountedAfterASecondRestartEither) {
  guest.play("WWW");
  rig.set_clock_by(GetParam());
  rig.restart(1000);
  rig.pass(3000);
  rig.restart(1000);
  guest.come_back();
  guest.say(protocol::Forfeit{});
  EXPECT_EQ(signed_duration_ms(), true_duration_ms());
}

TEST_P(ClockStep, AcrossARebootSignsNoTimeBeforeAnEarlierOne) {
  guest.play("WWW");
  rig.pass(20'300);
  guest.say(protocol::ReceiptRequest{});
  rig.set_clock_by(GetParam());
  rig.reboot();
  rig.restart(1000);
  guest.come_back();
  if (!guest.has_heard("game_over")) guest.say(protocol::Forfeit{});
  EXPECT_GE(guest.result()["endedAt"].integer(), guest.last("receipt")["receipt"]["body"]["at"].integer());
}

class ClockBehindAfterAReboot : public InGame {
 protected:
  ClockBehindAfterAReboot() {
    reboot_with_clock_set_by(-3'600'000);
    rig.pass(20'300);
    guest.say(protocol::ReceiptRequest{});
  }

  void reboot_with_clock_set_by(base::Millis step_ms) {
    rig.set_clock_by(step_ms);
    rig.reboot();
    rig.restart(1000);
    guest.come_back();
  }
};

TEST_F(ClockBehindAfterAReboot, SignsNoResultBeforeAReceiptAfterAnother) {
  reboot_with_clock_set_by(-60'000);
  guest.say(protocol::Forfeit{});
  EXPECT_GE(guest.result()["endedAt"].integer(), guest.last("receipt")["receipt"]["body"]["at"].integer());
}

TEST_F(ClockBehindAfterAReboot, SignsTheTrueTimeOnceItIsRightAfterAnother) {
  reboot_with_clock_set_by(3'600'000);
  guest.say(protocol::Forfeit{});
  EXPECT_EQ(guest.result()["endedAt"].integer(), rig.true_time());
}

}  // namespace
}  // namespace fairdelve::server
