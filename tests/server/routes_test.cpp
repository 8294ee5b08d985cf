#include "server/http/routes.hpp"

#include "tests/server/guest.hpp"

namespace fairdelve::server {
namespace {

using ::testing::Contains;
using ::testing::Pair;

// tests/e2e visits every route of a healthy server.
class RoutesUnderStrain : public InGame {
 protected:
  void ask(Routes& asked) {
    asked.serve({.path = "/api/verify/" + guest.game_id(), .peer_address = "127.0.0.1"},
                [this](net::HttpResponse response) { responses.push_back(std::move(response)); });
  }

  Routes routes{rig.registry(), rig.limits(), rig.executors()[0], rig.dealers()};
  std::vector<net::HttpResponse> responses;
};

TEST_F(RoutesUnderStrain, SayRetryAndNotUnknownWhenTheStoreCannotBeRead) {
  rig.store().refuse_reads();
  ask(routes);
  rig.settle();
  EXPECT_EQ(responses.at(0).status, 503);
  EXPECT_THAT(responses.at(0).headers, Contains(Pair("Retry-After", "1")));
}

TEST_F(RoutesUnderStrain, LetADamagedRowCostOnlyItsOwnPage) {
  FinishedGame game = rig.stored(guest.game_id())->conclude({game::Outcome::forfeit, rig.now()}, 0, {0, {}});
  game.summary_json.clear();
  const Batch damaged{std::make_shared<const FinishedGame>(game)};
  rig.tables().commit({&damaged, 1});
  routes.serve({.path = "/api/results", .peer_address = "127.0.0.1"},
               [this](net::HttpResponse response) { responses.push_back(std::move(response)); });
  rig.settle();
  EXPECT_EQ(responses.at(0).status, 500);
  EXPECT_THAT(responses.at(0).body, ::testing::HasSubstr(R"("code":"unreadable")"));
}

TEST_F(RoutesUnderStrain, BoundTheLookupsUnderWay) {
  for (int i = 0; i <= 256; ++i) ask(routes);
  ASSERT_EQ(responses.size(), 1);
  EXPECT_EQ(responses.front().status, 503);
  rig.settle();
  ask(routes);
  rig.settle();
  EXPECT_EQ(responses.size(), 258);
  EXPECT_EQ(responses.back().status, 409);
}

TEST_F(RoutesUnderStrain, LimitTheLookupsOfOneAddress) {
  RateLimits limits(true, rig.metrics());
  Routes limited(rig.registry(), limits, rig.executors()[0], rig.dealers());
  for (int i = 0; i <= 200; ++i) {
    ask(limited);
    rig.settle();
  }
  EXPECT_EQ(responses.at(199).status, 409);
  EXPECT_EQ(responses.at(200).status, 429);
  EXPECT_THAT(responses.at(200).headers, Contains(Pair("Retry-After", "1")));
}

TEST_F(RoutesUnderStrain, KeepProofsAndOtherAddressesClearOfOneAddressesReplays) {
  RateLimits limits(true, rig.metrics());
  Routes limited(rig.registry(), limits, rig.executors()[0], rig.dealers());
  std::vector<int> statuses;
  const auto ask_for = [&](const std::string& route, const char* address) {
    limited.serve({.path = route + guest.game_id(), .peer_address = address},
                  [&](const net::HttpResponse& response) { statuses.push_back(response.status); });
    rig.settle();
  };
  rig.dealer().is_paused = true;
  for (int i = 0; i <= 8; ++i) ask_for("/api/replay/", "192.0.2.1");
  ask_for("/api/replay/", "192.0.2.2");
  ask_for("/api/verify/", "192.0.2.1");
  EXPECT_THAT(statuses, ElementsAre(429, 409));
  rig.dealer().is_paused = false;
  rig.settle();
  ask_for("/api/replay/", "192.0.2.1");
  EXPECT_EQ(std::ranges::count(statuses, 409), 11);
}

TEST_F(RoutesUnderStrain, LimitThePagesOfOneAddress) {
  RateLimits limits(true, rig.metrics());
  Routes limited(rig.registry(), limits, rig.executors()[0], rig.dealers());
  std::map<int, int> count_by_status;
  for (int i = 0; i <= 5000; ++i) {
    limited.serve({.path = "/api/info", .peer_address = "127.0.0.1"},
                  [&](const net::HttpResponse& response) { ++count_by_status[response.status]; });
  }
  EXPECT_THAT(count_by_status, ElementsAre(Pair(200, 5000), Pair(429, 1)));
}

}  // namespace
}  // namespace fairdelve::server
