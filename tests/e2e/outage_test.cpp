#include <csignal>
#include <thread>

#include "tests/e2e/nodes.hpp"

namespace fairdelve::server {
namespace {

class FrozenServer : public ::testing::Test {
 protected:
  /// The message is sent in time, and lies unread until well past the limit.
  static void send_while_frozen(RunningServer& server, Client& player,
                                const protocol::ClientMessage& message) {
    server.process().pause();
    player.send(message);
    std::this_thread::sleep_for(std::chrono::seconds(3));
    server.process().resume();
  }
};

TEST_F(FrozenServer, VoidsAGameWhoseBlockLandsMeanwhile) {
  RunningServer server(calm({{"BLOCK_TIME_MS", "200"}, {"GAME_START_GRACE_MS", "2000"}}));
  Client player(server);
  player.start_game();
  send_while_frozen(server, player, move_on(0));
  while (!player.has_heard("game_over")) player.hear();
  EXPECT_EQ(player.result()["reason"].text(), "server_down");
  EXPECT_EQ(player.verify().status, 0);
}

TEST_F(FrozenServer, TakesASeedAndAMoveThatWereSentInTime) {
  RunningServer server(calm({{"BLOCK_SOURCE", "none"}, {"IDLE_LIMIT_MS", "2000"}, {"REVEAL_MS", "2000"}}));
  Client player(server);
  player.say(protocol::OfferRequest{});
  ASSERT_EQ(player.say(player.seal()), "roster");
  send_while_frozen(server, player, player.acceptance());
  ASSERT_THAT(player.hear(2), ElementsAre("game_start", "game_update 0"));
  send_while_frozen(server, player, move_on(0));
  EXPECT_THAT(player.hear(), ElementsAre("game_update 1"));
}

TEST(RestartedServer, VoidsAGameWhoseBlockLandsJustAfterALongAbsence) {
  RunningServer server(calm({{"BLOCK_TIME_MS", "200"}, {"GAME_START_GRACE_MS", "6000"}}));
  Client player(server);
  player.start_game();
  server.stop(SIGKILL);
  std::this_thread::sleep_for(std::chrono::seconds(5));
  server.start();
  player.reconnect();
  while (!player.has_heard("game_over")) player.hear();
  EXPECT_EQ(player.result()["reason"].text(), "server_down");
  EXPECT_EQ(player.verify().status, 0);
}

using AbsentNode = Nodes;

TEST_F(AbsentNode, HasItsOrphanGivenTheTimeBack) {
  add_nodes(2, {{"GAME_START_GRACE_MS", "6000"}, {"BLOCK_TIME_MS", "200"}, {"LEASE_MS", "5000"}});
  Client player(nodes[0]);
  player.start_game();
  nodes[0].stop(SIGKILL);
  await_answer("SELECT outcome FROM finished_games", "void");
}

class AbsentRelay : public Nodes {
 protected:
  /// Both games are on the first node. The second relays one of them, and freezes.
  void start_games_and_freeze_relay(int node_count, const testing::Environment& settings) {
    add_nodes(node_count, settings);
    players.emplace_back(nodes[0]);
    players.emplace_back(nodes[0]);
    for (Client& player : players) player.start_game();
    relayed().turn_to(nodes[1]);
    relayed().resume();
    nodes[1].process().pause();
  }

  Client& relayed() { return players.front(); }
  Client& direct() { return players.back(); }

  std::deque<Client> players;
};

TEST_F(AbsentRelay, CostsNothingToThePlayersWhomItPassesOn) {
  start_games_and_freeze_relay(
      2, {{"GAME_START_GRACE_MS", "3000"}, {"BLOCK_TIME_MS", "200"}, {"LEASE_MS", "20000"}});
  EXPECT_THAT(direct().hear(), ElementsAre("game_over timeout"));
  await_answer(fmt::format("SELECT outcome FROM finished_games WHERE id = '{}'", relayed().game_id()),
               "void");
  nodes[1].process().resume();
}

TEST_F(AbsentRelay, IsRememberedOnlyForTheGameThatItRelayedWhenGamesChangeHands) {
  start_games_and_freeze_relay(
      3, {{"GAME_START_GRACE_MS", "0"}, {"BLOCK_TIME_MS", "86400000"}, {"LEASE_MS", "20000"}});
  std::this_thread::sleep_for(std::chrono::seconds(6));
  nodes[1].stop(SIGKILL);
  nodes[0].stop(SIGTERM);
  await_answer("SELECT string_agg(url, ' ') FROM live_games JOIN leases USING (epoch)",
               fmt::format("{0} {0}", nodes[2].url()));
  const auto safe_ms_of = [this](Client& player) {
    player.turn_to(nodes[2]);
    player.resume();
    player.send(protocol::Forfeit{});
    while (!player.has_heard("game_over")) player.hear();
    return player.result()["safeMs"].integer();
  };
  // Both are owed the handover.
  EXPECT_GE(safe_ms_of(relayed()), safe_ms_of(direct()) + 4000);
}

}  // namespace
}  // namespace fairdelve::server
