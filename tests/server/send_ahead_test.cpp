#include "game/view/view_json.hpp"
#include "tests/server/party.hpp"

namespace fairdelve::server {
namespace {

protocol::PlayerMove ahead(int turn, char letter = 'W') {
  return {turn, std::string(name_of(game::move_lettered(letter).value())), /*if_clear=*/true};
}

bool sees_a_threat(const Guest& guest) {
  return !is_clear(game::read_view(guest.last("game_update")));
}

TEST_F(InGame, AStepSentAheadIsPlayedUntilAMonsterShowsAndNoFurther) {
  std::string line;
  for (const std::string& level : guest.lines()) line += level;
  for (; !sees_a_threat(guest); rig.pass(1000)) {
    const int turn = guest.turn();
    EXPECT_THAT(guest.say(ahead(turn, line.at(turn))),
                ::testing::Contains(fmt::format("game_update {}", turn + 1)));
  }
  const int turn = guest.turn();
  guest.send(ahead(turn, line.at(turn)), "1");
  EXPECT_THAT(guest.say(ahead(turn + 1), "2"), ElementsAre("error not_clear #1", "error wrong_turn #2"));
  EXPECT_EQ(guest.play(line.substr(turn)).back(), "game_over escaped");
}

class AheadInAMatch : public ::testing::Test {
 protected:
  AheadInAMatch() { party.start(); }

  Rig rig{without_block({{"MONSTER_SPEED", "0"}})};
  Party party{rig, 2};
  Guest& ada = party[0];
};

TEST_F(AheadInAMatch, WaitsBehindTheStepBeforeUntilAPlainMoveReplacesAll) {
  ada.send(move_on(0), "1");
  for (const char* id : {"2", "3", "4"}) ada.send(ahead(0), id);
  rig.pass(2 * kTickMs);
  ada.send(move_on(0), "5");
  rig.pass(2 * kTickMs);
  EXPECT_THAT(ada.heard(),
              ElementsAre("game_update 1 #1", "game_update 2 #2", "game_update 3 #5", "game_update 4"));
}

TEST_F(AheadInAMatch, IsRefusedOnceAStepWasLeftOut) {
  ada.send(move_on(0), "1");
  for (const char* id : {"2", "3", "4", "5"}) ada.send(ahead(0), id);
  rig.pass(kTickMs);
  ada.send(ahead(0), "6");
  rig.pass(kTickMs);
  EXPECT_THAT(ada.heard(),
              ElementsAre("error too_fast #5", "game_update 1 #1", "error not_clear #2", "error not_clear #3",
                          "error not_clear #4", "error not_clear #6", "game_update 2"));
}

}  // namespace
}  // namespace fairdelve::server
