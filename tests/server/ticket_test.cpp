#include "tests/rig/tickets.hpp"
#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

class Tickets : public ::testing::Test {
 protected:
  std::string claims(std::string_view player = "user.42@site", int seconds = 60) const {
    return fmt::format(R"({{"sub":"{}","exp":{}}})", player, (rig.now() / 1000) + seconds);
  }

  Rig rig{testing::Environment{{"TICKET_SECRET", kSiteSecret}}};
  Guest guest{rig};
};

TEST_F(Tickets, FixThePlayerAndFindTheirGame) {
  guest.say(protocol::Hello{.ticket = ticket_of(claims())});
  guest.start_game();
  EXPECT_EQ(guest.promise()["seats"].items().at(0)["playerId"].text(), "user.42@site");
  EXPECT_THAT(Guest(rig).say(protocol::Hello{.token = "stale", .ticket = ticket_of(claims())}),
              ElementsAre("welcome", "game_start resumed", "game_update 0"));
}

TEST_F(Tickets, GiveATokenThatRunsOutAndCannotBeRenewed) {
  guest.say(protocol::Hello{.ticket = ticket_of(claims())});
  rig.pass((12 * 3'600'000) - 1);
  ASSERT_THAT(guest.come_back(), ElementsAre("welcome"));
  EXPECT_EQ(guest.last("welcome")["playerId"].text(), "user.42@site");
  guest.take_offer();
  rig.pass(1);
  EXPECT_THAT(guest.say(guest.acceptance()), ElementsAre("error bad_ticket"));
  EXPECT_THAT(guest.come_back(), ElementsAre("error bad_ticket"));
}

TEST_F(Tickets, GiveATokenThatEndsWithTheirSecret) {
  guest.say(protocol::Hello{.ticket = ticket_of(claims())});
  rig.configure({{"TICKET_SECRET", std::string(32, 'n')}});
  rig.restart();
  EXPECT_THAT(guest.come_back(), ElementsAre("error bad_ticket"));
}

TEST_F(Tickets, AreRefusedWithTheCause) {
  const std::string good = ticket_of(claims());
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no JSON Web Token"},
      {good + "=", "no JSON Web Token"},
      {ticket_of(claims(), "another secret"), "isn't signed"},
      {good.substr(0, good.rfind('.') + 1), "isn't signed"},
      {ticket_of(claims(), kSiteSecret, R"({"alg":"none"})"), "alg must be HS256"},
      {ticket_of(claims("ann", 0)), "expired"},
      {ticket_of(claims("ann", 7200)), "at most an hour"},
      {ticket_of(R"({"sub":"ann"})"), "exp"},
      {ticket_of(claims().insert(1, R"("nbf":9999999999,)")), "isn't good yet"},
      {ticket_of(claims(), kSiteSecret, R"({"alg":"HS256","crit":["b64"],"b64":false})"), "crit must be"},
      {ticket_of(R"({"sub":"ann","exp":"soon"})"), "exp must be a number"},
      {ticket_of(R"({"sub":"ann","exp":1e300})"), "at most an hour"},
      {ticket_of(claims().insert(1, R"("playerName":"a\nb",)")), "playerName must be"},
      {ticket_of(claims().insert(1, R"("bet":{"id":"b","amount":"1","currency":"X"},)")), "iat"},
      {ticket_of(claims().insert(1, R"("iat":1,"bet":{"id":"b","amount":1,"currency":"X"},)")), "bet.amount"},
      {ticket_of(claims().insert(1, R"("iat":1,"bet":{"id":"b","amount":"1","currency":"X Y"},)")),
       "bet.currency"},
      {bet_ticket("ann", rig.now(), {"b b"}), "bet.id must be"},
      {bet_ticket("ann", rig.now(), {"b", "0"}), "bet.amount must be"},
      {bet_ticket("ann", rig.now(), {"b", "2.5"}), "bet.amount must be"},
      {bet_ticket("ann", rig.now(), {"b", std::string(31, '9')}), "bet.amount must be"},
      {bet_ticket("ann", rig.now() + 6000, {"b"}), "iat is in the future"},
      {ticket_of(claims("")), "sub must be"},
      {ticket_of(claims("ann~99999999999999")), "sub must be"},
      {ticket_of(claims(std::string(65, 'a'))), "sub must be"}};
  for (const auto& [ticket, cause] : cases) {
    ASSERT_THAT(guest.say(protocol::Hello{.ticket = ticket}), ElementsAre("error bad_ticket")) << cause;
    EXPECT_THAT(guest.last("error")["message"].text(), HasSubstr(cause));
  }
}

TEST_F(Tickets, MayHaveFractionsAndAName) {
  const std::string ticket = ticket_of(fmt::format(
      R"({{"sub":"ann","nbf":1.5,"exp":{}.25,"aud":"anyone","playerName":"Ann"}})", (rig.now() / 1000) + 9));
  ASSERT_THAT(guest.say(protocol::Hello{.ticket = ticket}), ElementsAre("welcome"));
  EXPECT_EQ(guest.last("welcome")["name"].text(), "Ann");
}

TEST_F(Tickets, MustNameTheAudienceWhereThereIsOne) {
  rig.configure({{"TICKET_SECRET", kSiteSecret}, {"TICKET_AUDIENCE", "dungeon"}});
  rig.restart();
  const auto answer_to = [this](const std::string& claim) {
    return Guest(rig).say(protocol::Hello{.ticket = ticket_of(claims().insert(1, claim))}).front();
  };
  for (const char* claim : {"", R"("aud":"Dungeon",)", R"("aud":["shop"],)", R"("aud":7,)"}) {
    EXPECT_EQ(answer_to(claim), "error bad_ticket") << claim;
  }
  for (const char* claim : {R"("aud":"dungeon",)", R"("aud":["shop","dungeon"],)"}) {
    EXPECT_EQ(answer_to(claim), "welcome");
  }
}

TEST_F(Tickets, WhenRequiredShutOutNewAndOldStrangers) {
  ASSERT_THAT(guest.say(protocol::Hello{}), ElementsAre("welcome"));
  rig.configure({{"TICKET_SECRET", kSiteSecret}, {"TICKETS_REQUIRED", "true"}});
  rig.restart();
  EXPECT_THAT(guest.come_back(), ElementsAre("error bad_token"));
  EXPECT_THAT(guest.say(protocol::Hello{}), ElementsAre("error bad_ticket"));
  EXPECT_THAT(guest.say(protocol::Hello{.ticket = ticket_of(claims())}), ElementsAre("welcome"));
  EXPECT_THAT(guest.come_back(), ElementsAre("welcome"));
}

TEST_F(Tickets, AreRefusedByAServerWithNoSecret) {
  Rig plain;
  EXPECT_THAT(Guest(plain).say(protocol::Hello{.ticket = ticket_of(claims(), "")}),
              ElementsAre("error bad_ticket"));
}

}  // namespace
}  // namespace fairdelve::server
