#include "tests/server/party.hpp"

namespace fairdelve::server {
namespace {

class HeldRoom : public ::testing::Test {
 protected:
  Heard enter(int guest, std::optional<std::string> after = {}) {
    party.forget_heard();
    return party[guest].say(protocol::MatchJoin{"race", {}, "cellar", 3, true, std::move(after)});
  }
  bool is_host(int guest) {
    return party[guest].last("match_lobby")["host"].text() == party[guest].player_id();
  }

  Rig rig{without_block()};
  Party party{rig, 4};
};

TEST_F(HeldRoom, WaitsForItsHostHoweverLongAndHoweverFull) {
  enter(0);
  EXPECT_THAT(party[0].say(protocol::MatchStart{}), ElementsAre("error no_game"));
  enter(1);
  EXPECT_THAT(enter(2), ElementsAre("match_lobby 3"));
  EXPECT_THAT(enter(3), ElementsAre("error room_full"));
  rig.pass(3'600'000);
  EXPECT_THAT(party[1].say(protocol::MatchStart{}), ElementsAre("error no_game"));
  EXPECT_THAT(party[0].say(protocol::MatchStart{}, "1"), ElementsAre("fairness_offer #1"));
  EXPECT_THAT(party[0].say(protocol::MatchStart{}), ElementsAre("error no_game"));
  EXPECT_THAT(party[2].heard(), ElementsAre("fairness_offer"));
}

TEST_F(HeldRoom, GoesBackToItsHostWhoWasAway) {
  enter(0);
  party[0].drop();
  rig.settle();
  enter(1);
  EXPECT_TRUE(is_host(1));
  party[0].come_back();
  enter(0);
  EXPECT_TRUE(is_host(0));
  EXPECT_FALSE(is_host(1));
}

TEST_F(HeldRoom, WaitsAgainIfASealIsMissing) {
  for (const int guest : {0, 1, 2}) enter(guest);
  party[0].say(protocol::MatchStart{});
  for (const int guest : {0, 1}) party[guest].say(party[guest].seal());
  rig.pass(3 * kRevealMs);
  EXPECT_THAT(party[0].heard(), ElementsAre("match_lobby 2"));
  EXPECT_EQ(party[2].heard().back(), "match_left no_seal");
}

TEST_F(HeldRoom, TellsALatecomerOfItsMatchAndOpensAgainOnlyForOneWhoKnows) {
  for (const int guest : {0, 1}) enter(guest);
  party[0].say(protocol::MatchStart{});
  EXPECT_THAT(enter(2), ElementsAre("error room_started"));
  EXPECT_FALSE(party[2].last("error").find("gameId"));
  for (const int guest : {0, 1}) party[guest].say(party[guest].seal());
  EXPECT_THAT(enter(2), ElementsAre("error room_started"));
  EXPECT_EQ(party[2].last("error")["gameId"].text(), party[0].offered_id());

  EXPECT_THAT(enter(2, party[0].offered_id()), ElementsAre("match_lobby 1"));
  EXPECT_THAT(enter(3), ElementsAre("match_lobby 2"));
  EXPECT_TRUE(is_host(2));
}

TEST_F(HeldRoom, IsNoPublicQueue) {
  EXPECT_THAT(party[0].say(protocol::MatchJoin{.mode = "race", .hold = true}),
              ElementsAre("error bad_message"));
}

TEST(Rematch, IsToldToOneWhoComesBackAndWithdrawnWhenItsSenderGoes) {
  Rig rig(without_block());
  Party party(rig, 3);
  party.start("coop");
  const protocol::MatchRematch rematch{party[0].game_id()};
  party[0].say(protocol::Forfeit{});
  rig.pass(kTickMs);
  party[0].say(rematch);
  party.forget_heard();
  EXPECT_THAT(party[1].come_back(), ElementsAre("welcome", "match_invite"));

  party[0].say(protocol::MatchLeave{});
  EXPECT_THAT(party[1].heard(), ElementsAre("match_invite_withdrawn"));
  EXPECT_EQ(party[1].last("match_invite_withdrawn")["playerId"].text(), party[0].player_id());
  EXPECT_THAT(party[1].come_back(), ElementsAre("welcome"));

  party[0].say(rematch);
  party[0].drop();
  EXPECT_THAT(party[1].hear(), ElementsAre("match_invite", "match_invite_withdrawn"));
}

TEST(Rematch, IsWithdrawnFromOneWhomItStartsWithout) {
  Rig rig(without_block());
  Party party(rig, 3);
  party.start("coop");
  party[0].say(protocol::Forfeit{});
  rig.pass(kTickMs);
  for (const int guest : {0, 1}) party[guest].say(protocol::MatchRematch{party[0].game_id()});
  rig.pass(10'000);
  party.forget_heard();
  for (const int guest : {0, 1}) party[guest].say(party[guest].seal());
  EXPECT_THAT(party[2].heard(), ElementsAre("match_invite_withdrawn", "match_invite_withdrawn"));
}

}  // namespace
}  // namespace fairdelve::server
