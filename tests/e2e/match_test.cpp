#include <csignal>
#include <deque>

#include "tests/e2e/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {
namespace {

void hear_until(Client& client, std::string_view start) {
  while (!client.hear().front().starts_with(start)) {
  }
}

std::deque<Client> seated(const RunningServer& server, const std::string& mode,
                          std::initializer_list<const char*> names) {
  std::deque<Client> clients;
  for (const char* name : names) {
    clients.emplace_back(server, protocol::Hello{.name = name})
        .say(protocol::MatchJoin{mode, {}, "room", names.size()});
  }
  for (Client& client : clients) {
    hear_until(client, "fairness_offer");
    client.send(client.seal());
  }
  for (Client& client : clients) {
    hear_until(client, "roster");
    client.send(client.acceptance());
  }
  for (Client& client : clients) hear_until(client, "match_standings");
  return clients;
}

TEST(Matches, SurviveKill9AndLoseNoToldTick) {
  RunningServer server(calm({{"MATCH_TICK_MS", "5"}, {"MATCH_TICK_LIMIT", "100000"}}));
  std::deque<Client> clients = seated(server, "race", {"a", "b", "c"});
  for (int round = 0; round < 2; ++round) {
    for (const game::Move move : game::kMoves) {
      clients[1].send(move_on(0, move));
      for (Client& client : clients) hear_until(client, "game_update");
    }
    server.stop(SIGKILL);
    for (Client& client : clients) client.hear_the_rest();
    server.start();
    for (Client& client : clients) {
      const int told = client.turn();
      client.resume();
      EXPECT_GE(client.turn(), told);
    }
  }
  for (Client& client : clients) client.send(protocol::Forfeit{});
  for (Client& client : clients) {
    hear_until(client, "game_over");
    EXPECT_EQ(client.verify().status, 0);
  }
}

TEST(Matches, TickOnPastASeatThatStopsReading) {
  RunningServer server(calm({{"MATCH_TICK_MS", "1"},
                             {"MATCH_TICK_LIMIT", "100000"},
                             {"METRICS_PORT", "0"},
                             {"DUNGEON_GENERATORS", "keep"}}));
  std::deque<Client> clients = seated(server, "race", {"reads", "doesn't"});
  const auto has_dropped_one = [&server] {
    return metrics_of(server).find(R"(reason="backlog"} 1)") != std::string::npos;
  };
  while (!has_dropped_one()) {
    for (int tick = 0; tick < 500; ++tick) clients[0].socket().next();
  }
  EXPECT_THAT(clients[0].socket().next(), HasSubstr(R"("rivals":[{"seat":1)"));
}

TEST(Names, StayTextAndAreHiddenEverywhereWhileTheServerRuns) {
  const std::string rude = R"(<b>"rude"\)";
  RunningServer server(calm({{"MATCH_TICK_MS", "20"}}));
  std::deque<Client> clients = seated(server, "survival", {rude.c_str(), "polite"});
  clients[1].send(protocol::Forfeit{});
  hear_until(clients[0], "game_over");
  const std::string player = clients[0].player_id();
  const std::string won = clients[0].game_id();
  clients[0].start_game();

  const base::JsonDocument sets(get(server, "/api/leaderboards").body);
  const std::vector<std::string> paths{
      "/api/leaderboards/" + sets.root()["ruleSets"].items().at(0)["id"].text() + "/wins",
      "/api/players/" + player, "/api/replay/" + won, "/api/live"};
  const auto pages_with_name = [&] {
    return std::ranges::count_if(paths, [&](const std::string& path) {
      return get(server, path).body.find(R"("name":"<b>\"rude\"\\")") != std::string::npos;
    });
  };
  const auto hide = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "hide-name");
    return testing::run({testing::program("server"), arguments, {{"DATA_DIR", server.data_dir()}}});
  };
  EXPECT_EQ(pages_with_name(), 4);
  EXPECT_THAT(hide({"nobody"}).err, HasSubstr(R"(no player has the id "nobody")"));
  Client queuer(server, protocol::Hello{.name = rude});
  EXPECT_EQ(hide({"--force", queuer.player_id()}).status, 0);
  EXPECT_EQ(hide({player}).status, 0);
  EXPECT_TRUE(testing::eventually([&] { return pages_with_name() == 0; }));

  clients[0].forfeit();
  clients[0].say(protocol::MatchJoin{"race"});
  EXPECT_EQ(queuer.say(protocol::MatchJoin{"race"}), "match_lobby 2");
  EXPECT_THAT(queuer.last("match_lobby").dump(), Not(HasSubstr("rude")));
  EXPECT_EQ(hide({"--undo", player}).status, 0);
  EXPECT_EQ(pages_with_name(), 3);
}

}  // namespace
}  // namespace fairdelve::server
