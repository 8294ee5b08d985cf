#include "tests/config/loading.hpp"
#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

using Storing = InGame;

class StoringAStart : public ::testing::Test {
 protected:
  StoringAStart() { guest.take_offer(); }

  Rig rig;
  Guest guest{rig};
};

TEST_F(StoringAStart, HelloAndOffersWriteNothingAndTheTokenOutlivesARestart) {
  const std::string player_id = guest.last("welcome")["playerId"].text();
  EXPECT_FALSE(rig.tables().has_games());
  EXPECT_FALSE(rig.tables().look_up(ask::LastGameOf{player_id}).game);
  rig.restart();
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome"));
  EXPECT_EQ(guest.last("welcome")["playerId"].text(), player_id);
  EXPECT_FALSE(guest.last("welcome").find("lastGameId"));
}

TEST_F(StoringAStart, NothingIsSentBeforeItIsStored) {
  const std::vector<std::pair<protocol::ClientMessage, Heard>> steps{
      {guest.acceptance(), {"game_start", "game_update 0"}},
      {move_on(0), {"game_update 1"}},
      {protocol::Forfeit{}, {"game_over forfeit"}}};
  for (const auto& [message, answer] : steps) {
    rig.disk().is_paused = true;
    guest.send(message);
    rig.pass(1000);
    EXPECT_THAT(guest.heard(), IsEmpty());
    rig.disk().is_paused = false;
    EXPECT_EQ(guest.hear(), answer);
  }
}

TEST_F(StoringAStart, TheClockStartsOnceTheLevelsAreDealt) {
  rig.dealer().is_paused = true;
  guest.send(guest.acceptance());
  guest.send(move_on(0));
  rig.pass(3000);
  rig.dealer().is_paused = false;
  EXPECT_THAT(guest.hear(), ElementsAre("game_start", "game_update 0", "game_update 1"));
  EXPECT_EQ(guest.promise()["startedAt"].integer(), rig.now());
  EXPECT_THAT(guest.say(protocol::Forfeit{}), ElementsAre("game_over forfeit"));
}

TEST_F(StoringAStart, ARefusedOneKeepsItsOffer) {
  rig.store().refuse_writes();
  guest.send(guest.acceptance());
  EXPECT_THAT(guest.say(move_on(0)), ElementsAre("error unavailable", "error no_game"));
  EXPECT_THAT(guest.say(guest.acceptance()), ElementsAre("error unavailable"));
  EXPECT_FALSE(rig.tables().has_games());

  rig.store().recover();
  EXPECT_THAT(guest.say(guest.acceptance()), ElementsAre("game_start", "game_update 0"));
  EXPECT_THAT(guest.say(protocol::Forfeit{}), ElementsAre("game_over forfeit"));
}

// Its `welcome` names the game, so it would wait for `game_start` for ever.
TEST_F(StoringAStart, ARefusalReachesAConnectionThatTookTheSeatMeanwhile) {
  rig.store().refuse_writes();
  rig.disk().is_paused = true;
  guest.say(guest.acceptance());
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome"));
  guest.say(move_on(0));
  rig.disk().is_paused = false;
  EXPECT_THAT(guest.hear(), ElementsAre("error unavailable", "error no_game"));
}

TEST_F(StoringAStart, ARefusalReachesAConnectionThatTakesTheSeatJustTooLate) {
  rig.store().refuse_writes();
  rig.disk().is_paused = true;
  guest.say(guest.acceptance());
  rig.disk().is_paused = false;
  rig.disk().run_one();
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome", "error unavailable"));
}

TEST_F(Storing, ARefusedMoveOrForfeitChangesNothing) {
  rig.store().refuse_writes();
  guest.send(move_on(0));
  EXPECT_THAT(guest.say(move_on(1)), ElementsAre("error unavailable", "error wrong_turn"));
  EXPECT_THAT(guest.say(protocol::Forfeit{}), ElementsAre("error unavailable"));
  rig.store().recover();
  rig.pass(1000);
  EXPECT_THAT(guest.say(move_on(0)), ElementsAre("game_update 1"));
}

TEST_F(Storing, ARefusedDescentCanBeTakenLater) {
  const std::string line = guest.lines()[0];
  const std::string last_step = line.substr(line.size() - 1);
  guest.play(line.substr(0, line.size() - 1));
  rig.store().refuse_writes();
  EXPECT_THAT(guest.play(last_step), ElementsAre("error unavailable"));
  rig.store().recover();
  EXPECT_EQ(guest.play("W" + last_step).back(), "game_event descend");
  EXPECT_THAT(guest.say(protocol::Forfeit{}), ElementsAre("game_over forfeit"));
}

/// The winning move is stored and told, and its result has yet to reach the disk.
class StoringAnEscape : public InGame {
 protected:
  StoringAnEscape() {
    const std::string line = guest.lines()[0] + guest.lines()[1];
    guest.play(line.substr(0, line.size() - 1));
    rig.disk().is_paused = true;
    guest.play(line.substr(line.size() - 1));
    rig.disk().is_paused = false;
    rig.disk().run_one();
    rig.store().refuse_writes();
    EXPECT_EQ(guest.hear().back(), "game_event escaped");
  }

  base::Millis block = guest.block_time();
};

TEST_F(StoringAnEscape, IsTriedAgainAndOutlastsTheBlock) {
  rig.pass_until(block + 1000);
  EXPECT_THAT(guest.say(protocol::Forfeit{}), ElementsAre("error unavailable"));
  rig.store().recover();
  rig.pass(kStoreRetryMs);
  EXPECT_THAT(guest.heard(), ElementsAre("game_over escaped"));
}

TEST_F(StoringAnEscape, IsFinishedByARestartAfterTheBlock) {
  rig.restart(block + 1000 - rig.now());
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome", "game_over escaped"));
}

TEST_F(Storing, ALevelThatComesOutDifferentlyVoidsTheGame) {
  const std::string line = guest.lines()[0];
  guest.play(line.substr(0, line.size() - 1));
  rig.rules().values = config::default_rules(config::load({{"DIFFICULTY_PRESET", "hard"}})).values;
  ASSERT_THAT(guest.play(line.substr(line.size() - 1)), ElementsAre("game_over void"));
  EXPECT_EQ(guest.void_reason(), "level_mismatch");
  EXPECT_EQ(guest.result_moves(), line.substr(0, line.size() - 1));
}

}  // namespace
}  // namespace fairdelve::server
