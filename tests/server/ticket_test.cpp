#include <algorithm>

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

constexpr const char* kSiteSecret = "a secret of thirty-two bytes or more";

std::string base64url(std::string_view bytes) {
  std::string text = base::to_base64(bytes);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

std::string ticket_of(const std::string& claims, std::string_view secret = kSiteSecret,
                      std::string_view header = R"({"alg":"HS256","typ":"JWT"})") {
  const std::string signed_part = base64url(header) + '.' + base64url(claims);
  const base::Bytes32 tag = base::hmac_sha256(base::bytes_of(secret), signed_part);
  return signed_part + '.' + base64url(std::string(tag.begin(), tag.end()));
}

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
      {ticket_of(claims("")), "sub must be"},
      {ticket_of(claims("ann~99999999999999")), "sub must be"},
      {ticket_of(claims(std::string(65, 'a'))), "sub must be"}};
  for (const auto& [ticket, cause] : cases) {
    ASSERT_THAT(guest.say(protocol::Hello{.ticket = ticket}), ElementsAre("error bad_ticket")) << cause;
    EXPECT_THAT(guest.last("error")["message"].text(), HasSubstr(cause));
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
