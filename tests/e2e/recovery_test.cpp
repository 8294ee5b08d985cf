#include <csignal>
#include <list>

#include "tests/e2e/client.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {
namespace {

TEST(Recovery, FromKill9UnderLoadLosesNoToldTurn) {
  constexpr int kMovesInFlight = 200;
  RunningServer server(calm());
  std::list<Client> clients;
  for (int i = 0; i < 24; ++i) clients.emplace_back(server).start_game();

  for (int round = 0; round < 3; ++round) {
    for (int ahead = 0; ahead < kMovesInFlight; ++ahead) {
      for (Client& client : clients) client.send(move_on(client.turn() + ahead));
    }
    for (Client& client : clients) client.hear(3);
    EXPECT_EQ(server.stop(SIGKILL).status, 128 + SIGKILL);
    for (Client& client : clients) client.hear_the_rest();

    server.start();
    for (Client& client : clients) {
      const int told = client.turn();
      client.resume();
      EXPECT_GE(client.turn(), told);
    }
  }
  for (Client& client : clients) {
    client.forfeit();
    EXPECT_EQ(client.result_moves(), std::string(client.turn(), 'W'));
  }
}

TEST(Recovery, FromKill9KeepsAToldProofAndATokenThatNeverPlayed) {
  RunningServer server(calm());
  Client player(server);
  Client onlooker(server);
  const std::string token = onlooker.token();
  player.start_game();
  player.forfeit();
  server.stop(SIGKILL);
  server.start();

  EXPECT_EQ(
      fairness::read_proof(base::JsonDocument(get(server, "/api/verify/" + player.game_id()).body).root()),
      fairness::read_proof(player.last("game_over")["proof"]));
  onlooker.reconnect();
  EXPECT_EQ(onlooker.token(), token);
}

class FullDisk : public ::testing::Test {
 protected:
  FullDisk() {
    player.start_game();
    player.wait_a_turn();
    limit_files_to(0);
    EXPECT_EQ(player.say(move_on(1)), "error unavailable");
  }

  void limit_files_to(rlim_t bytes) {
    server.process().set_limit({.resource = RLIMIT_FSIZE, .value = bytes, .soft_only = true});
  }

  RunningServer server{calm()};
  Client player{server};
};

TEST_F(FullDisk, RefusesPlayUntilThereIsRoomAgain) {
  EXPECT_GT(player.last("error")["retryAfterMs"].integer(), 0);
  EXPECT_EQ(player.say(protocol::Forfeit{}), "error unavailable");
  EXPECT_EQ(get(server, "/health/ready").status, 503);
  EXPECT_EQ(get(server, "/health/live").status, 200);
  EXPECT_EQ(get(server, "/api/verify/" + player.game_id()).status, 409);
  Client newcomer(server);
  newcomer.say(protocol::OfferRequest{});
  EXPECT_EQ(newcomer.say(newcomer.acceptance()), "error unavailable");
  server.process().wait_for_line("the store refuses writes");

  limit_files_to(RLIM_INFINITY);
  ASSERT_TRUE(testing::eventually([this] { return get(server, "/health/ready").status == 200; }));
  EXPECT_EQ(newcomer.say(newcomer.acceptance()), "game_start");
  player.wait_a_turn();
  player.forfeit();
  EXPECT_EQ(player.result_moves(), "WW");
}

TEST_F(FullDisk, AndThenACrashLosesNothingThatWasTold) {
  server.stop(SIGKILL);
  server.start();
  player.resume();
  player.forfeit();
  EXPECT_EQ(player.result_moves(), "W");
}

TEST_F(FullDisk, InTheMiddleOfACommitLosesNothingThatWasTold) {
  limit_files_to(std::filesystem::file_size(server.data_dir() / "fairdelve.sqlite-wal") + 50'000);
  while (player.say(move_on(player.turn())) != "error unavailable") ASSERT_LT(player.turn(), 100);
  const int told = player.turn();
  server.stop(SIGKILL);
  server.start();
  player.resume();
  EXPECT_EQ(player.turn(), told);
  player.forfeit();
}

}  // namespace
}  // namespace fairdelve::server
