// What one game is owed as it goes from node to node. Every time here counts from the game's start.

#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

class AGamesTime : public ::testing::Test {
 protected:
  /// A node of a cluster, with its timekeeper of the game.
  struct Node {
    explicit Node(AGamesTime& of)
        : test(of), own(1, test.start), of_others(1, test.start), uptime(own, of_others, test.rig.store()) {}

    void run_until(base::Millis until) { pass(until, {&own, &of_others}); }
    void stall_until(base::Millis until) { pass(until, {&of_others}); }
    void hear_of_no_other_until(base::Millis until) { pass(until, {&own}); }

    void pass(base::Millis until, std::initializer_list<Outages*> running) {
      for (; now <= test.start + until; now += Outages::kPulseEveryMs) {
        for (Outages* outages : running) outages->note_pulse(0, now);
      }
      now = test.start + until;
      time.set_clock(now);
    }

    /// It has given its last sign of life.
    StoredGame die() const {
      StoredGame game{.served = SignsOfLife(uptime, nullptr).make(now)};
      if (time.timesheet_due_at(*test.state)) game.timesheet = time.timesheet(*test.state);
      return game;
    }

    void adopt(const StoredGame& game) {
      time.note_active(game.last_accepted_at.value_or(test.start));
      time.take_up(game, test.start);
    }

    base::Millis safe_ms() const { return time.safe_time(*test.state).up_to(now); }

    AGamesTime& test;
    base::Millis now = test.start;
    Outages own;
    Outages of_others;
    Uptime uptime;
    Timekeeper time{uptime};
  };

  std::unique_ptr<GameState> started_game() {
    guest.start_game();
    return rig.stored(guest.game_id());
  }

  /// Adopts it a second after `at`, which makes 2,000 ms safe, and then runs it for long.
  base::Millis safe_ms_at_an_heir(const StoredGame& game, base::Millis at) {
    Node heir(*this);
    heir.run_until(at + 1000);
    heir.adopt(game);
    heir.run_until(100'000);
    return heir.safe_ms();
  }

  Rig rig{{{"GAME_START_GRACE_MS", "0"}, {"BLOCK_TIME_MS", "86400000"}, {"EXIT_DELAY_MS", "3000"}}};
  Guest guest{rig};
  std::unique_ptr<GameState> state = started_game();
  base::Millis start = state->started_at();
  Node first{*this};
};

TEST_F(AGamesTime, GainsNothingByAnotherNodesStallUnlessItIsRelayed) {
  first.hear_of_no_other_until(5000);
  first.run_until(20'000);
  EXPECT_EQ(first.safe_ms(), 0);
  EXPECT_EQ(safe_ms_at_an_heir(first.die(), 20'000), 2000);
}

TEST_F(AGamesTime, KeepsARelaysStallThroughTwoTakeovers) {
  first.time.note_relayed();
  first.hear_of_no_other_until(5000);
  first.run_until(20'000);
  EXPECT_EQ(first.safe_ms(), 10'000);
  Node second(*this);
  second.run_until(21'000);
  second.adopt(first.die());
  second.hear_of_no_other_until(30'000);
  second.run_until(40'000);
  EXPECT_EQ(second.safe_ms(), 12'000);
  EXPECT_EQ(safe_ms_at_an_heir(second.die(), 40'000), 14'000);
}

// The node lived for up to half a second more, in which the silence became a stall.
TEST_F(AGamesTime, KeepsARelaysSilenceThatWasNotYetAStallAtTheLastSignOfLife) {
  first.time.note_relayed();
  first.hear_of_no_other_until(1600);
  EXPECT_EQ(safe_ms_at_an_heir(first.die(), 1600), 3200 + 2000);
}

TEST_F(AGamesTime, KeepsOnlyWhatWasLeftToGiveBackWhenItWasFirstRelayed) {
  first.hear_of_no_other_until(5000);
  first.run_until(7000);
  first.time.note_relayed();
  first.run_until(20'000);
  EXPECT_EQ(first.safe_ms(), 3000);
  EXPECT_EQ(safe_ms_at_an_heir(first.die(), 20'000), 5000);
}

TEST_F(AGamesTime, GainsNothingByWhatItsHeirSufferedBefore) {
  first.run_until(20'000);
  Node second(*this);
  second.stall_until(5000);
  second.run_until(8000);
  second.hear_of_no_other_until(18'000);
  second.run_until(21'000);
  second.adopt(first.die());
  second.time.note_relayed();
  second.run_until(40'000);
  EXPECT_EQ(second.safe_ms(), 2000);
  EXPECT_EQ(safe_ms_at_an_heir(second.die(), 40'000), 4000);
}

// As the first release's nodes do.
TEST_F(AGamesTime, GainsNothingWhileItIsPlayedOnANodeThatGivesNoSignOfLife) {
  first.run_until(5000);
  StoredGame game = first.die();
  game.last_accepted_at = start + 20'000;
  EXPECT_EQ(safe_ms_at_an_heir(game, 20'000), 2000);
}

TEST_F(AGamesTime, IsNotVoidedByAnotherNodesStallIfItIsRelayedOnlyJustBeforeTheBlock) {
  first.hear_of_no_other_until(7000);
  first.run_until(9000);
  first.time.note_relayed();
  first.run_until(12'000);
  EXPECT_EQ(first.time.ending_at(start + 11'999, *state).from_outside, game::Outcome::timeout);
  EXPECT_EQ(first.time.ending_at(start + 12'000, *state).from_outside, game::Outcome::voided);
  EXPECT_EQ(first.safe_ms(), 3000);
}

}  // namespace
}  // namespace fairdelve::server
