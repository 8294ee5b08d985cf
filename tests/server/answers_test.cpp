// What spares a client from guessing: ids, the heartbeat, the last view's mark, and its own name.

#include "tests/server/party.hpp"

namespace fairdelve::server {
namespace {

TEST(Ids, ComeBackOnEachAnswerOfASoloGameAndOnNothingElse) {
  Rig rig;
  Guest guest(rig);
  EXPECT_THAT(guest.say(protocol::Ping{}, "0"), ElementsAre("pong #0"));
  EXPECT_THAT(guest.say(guest.hello(), R"("a\"b")"), ElementsAre(R"(welcome #"a\"b")"));
  EXPECT_THAT(guest.say(protocol::OfferRequest{}, "2"), ElementsAre("fairness_offer #2"));
  guest.send(guest.seal(), "3");
  EXPECT_THAT(guest.say(guest.acceptance(), "4"), ElementsAre("roster #3", "game_start #4", "game_update 0"));

  Guest watcher(rig);
  watcher.say(watcher.hello());
  EXPECT_THAT(watcher.say(protocol::Spectate{guest.game_id()}, "1"),
              ElementsAre("game_start resumed #1", "game_update 0"));
  guest.send(move_on(0), "5");
  guest.send(move_on(0), "6");
  guest.send(move_on(1), "7");
  guest.send(protocol::Forfeit{}, "8");
  guest.send(move_on(2), "9");
  rig.pass(1000);
  EXPECT_THAT(guest.hear(), ElementsAre("game_update 1 #5", "error wrong_turn #6", "game_update 2 #7",
                                        "game_over forfeit #8", "error no_game #9"));
  EXPECT_THAT(watcher.hear(), ElementsAre("game_update 1", "game_update 2", "game_over forfeit"));
  guest.connect();
  EXPECT_THAT(guest.say(guest.hello(), "1"), ElementsAre("welcome #1"));
}

TEST_F(InGame, AnIdComesBackOnEveryKindOfRefusal) {
  EXPECT_THAT(guest.say_text(R"({"type":"player_move","id":1})"), ElementsAre("error bad_message #1"));
  EXPECT_THAT(guest.say_text(R"({"type":"dance","id":2})"), ElementsAre("error unknown_type #2"));
  EXPECT_THAT(guest.say_text("{"), ElementsAre("error bad_message"));
  EXPECT_THAT(guest.say(protocol::OfferRequest{}, "3"), ElementsAre("error in_game #3"));
  EXPECT_THAT(guest.say(guest.acceptance(), "4"), ElementsAre("error in_game #4"));
  EXPECT_THAT(guest.say(protocol::ReceiptRequest{}, "5"), ElementsAre("receipt #5"));
  EXPECT_THAT(guest.say(protocol::ReceiptRequest{}, "6"), ElementsAre("error rate_limited #6"));
  rig.store().refuse_writes();
  EXPECT_THAT(guest.say(move_on(0), "7"), ::testing::Contains("error unavailable #7"));
  EXPECT_THAT(guest.say(protocol::Forfeit{}, "8"), ::testing::Contains("error unavailable #8"));
}

TEST(Ids, ComeBackOnMessagesOverTheRateLimit) {
  Rig rig(testing::Environment{{"RATE_LIMITS", "on"}});
  Guest guest(rig);
  for (int sent = 0; sent < 300; ++sent) guest.send(protocol::Ping{}, std::to_string(sent));
  EXPECT_EQ(guest.hear().back(), "error rate_limited #299");
}

TEST_F(InGame, AnIdOfAnotherKindIsPassedOver) {
  for (const std::string& id : {std::string("{}"), std::string("1.5"), '"' + std::string(65, 'i') + '"'}) {
    EXPECT_THAT(guest.say(protocol::Ping{}, id), ElementsAre("pong"));
  }
}

TEST(Ids, ComeBackInAQueueAndAMatchToTheOneWhoAsked) {
  Rig rig(without_block({{"MATCH_SEATS", "2"}}));
  Party party(rig, 2);
  Guest& ada = party[0];
  EXPECT_THAT(ada.say(protocol::MatchJoin{"race"}, "1"), ElementsAre("match_lobby 1 #1"));
  EXPECT_THAT(party[1].say(protocol::MatchJoin{"race"}), ElementsAre("match_lobby 2", "fairness_offer"));
  ada.heard();
  ada.say(ada.seal(), "2");
  party[1].say(party[1].seal());
  ada.say(ada.acceptance(), "3");
  party[1].say(party[1].acceptance());
  EXPECT_THAT(ada.heard(), ElementsAre("game_start #3", "game_update 0", "match_standings"));
  rig.pass(kCountdownMs);

  ada.send(move_on(0), "4");
  ada.send(move_on(0), "5");
  rig.pass(2 * kTickMs);
  EXPECT_THAT(ada.heard(), ElementsAre("game_update 1 #5", "game_update 2"));
  EXPECT_FALSE(ada.last("game_update").find("last"));
  ada.send(protocol::Forfeit{}, "6");
  rig.pass(kTickMs);
  EXPECT_THAT(ada.heard(), ElementsAre("game_update 3 #6", "match_standings"));
  EXPECT_TRUE(ada.last("game_update")["last"].boolean());
  EXPECT_FALSE(party[1].last("game_update").find("last"));
  EXPECT_THAT(ada.say(protocol::MatchLeave{}, "7"), ElementsAre("match_left asked #7"));
}

TEST_F(InGame, OnlyTheViewThatEndsTheGameIsMarked) {
  for (const std::string& line : guest.lines()) {
    EXPECT_FALSE(guest.last("game_update").find("last"));
    guest.play(line);
  }
  EXPECT_TRUE(guest.last("game_update")["last"].boolean());
}

TEST_F(InGame, AWelcomeSaysWhetherAGameFollows) {
  const auto resumes = [this] {
    guest.come_back();
    return guest.last("welcome")["resumes"].boolean();
  };
  EXPECT_FALSE(guest.last("welcome")["resumes"].boolean());
  EXPECT_TRUE(resumes());
  const base::Millis block_time = guest.block_time();
  guest.drop();
  rig.pass_until(block_time + 1000);
  EXPECT_TRUE(resumes());
  EXPECT_TRUE(guest.has_heard("game_over"));
  EXPECT_FALSE(resumes());
}

TEST(Rename, HoldsAtOnceInAQueueAndTheStoreAndAnEmptyNameRemovesIt) {
  Rig rig(without_block());
  Party party(rig, 2);
  Guest& ada = party[0];
  ada.start_game();
  EXPECT_THAT(ada.say(protocol::Rename{"Ada"}), ElementsAre("error in_game"));
  ada.say(protocol::Forfeit{});
  EXPECT_THAT(ada.say(protocol::Rename{"A\nda"}), ElementsAre("error bad_message"));
  for (Guest& guest : party) guest.say(protocol::MatchJoin{"race"});
  ada.heard();
  EXPECT_THAT(ada.say(protocol::Rename{"Ada"}, "1"), ElementsAre("match_lobby 2", "renamed #1"));
  EXPECT_EQ(party[1].last("match_lobby")["players"].items().front()["name"].text(), "Ada");
  ada.come_back();
  EXPECT_EQ(ada.last("welcome")["name"].text(), "Ada");
  ada.say(protocol::Rename{""});
  ada.come_back();
  EXPECT_FALSE(ada.last("welcome").find("name"));
}

}  // namespace
}  // namespace fairdelve::server
