#include <future>
#include <thread>

#include <netinet/in.h>
#include <sys/socket.h>

#include "tests/net/echo_site.hpp"

namespace fairdelve::net {
namespace {

using testing::Opcode;
using testing::RawSocket;

class Traffic : public EchoSite {
 protected:
  /// Holds up the connection's loop, so that all that the peers do meanwhile is waiting when it goes on.
  static void while_held_up(Connection& connection, const Task& act) {
    const auto held = std::make_shared<std::promise<void>>();
    std::promise<void> released;
    connection.executor().post([held, release = released.get_future().share()] {
      held->set_value();
      release.wait();
    });
    held->get_future().wait();
    act();
    released.set_value();
  }

  static void expect_echoes(std::vector<RawSocket>& peers, const std::string& text) {
    for (RawSocket& peer : peers) peer.write_frame({.payload = text});
    for (RawSocket& peer : peers) ASSERT_EQ(peer.read_frame().value().payload, text);
  }
};

TEST_F(Traffic, AnEndThatArrivesWithTheLastMessageIsNoticed) {
  start();
  RawSocket peer = raw_websocket();
  while_held_up(*first_connection(), [&] {
    peer.write_frame({.payload = "throw"});
    peer.drop();
  });
  EXPECT_THAT(troubles.first(), ::testing::HasSubstr("told to"));
  EXPECT_EQ(close_codes.first(), kCloseAbnormal);
}

// The end is read twice: by the WebSocket, and again while hanging up.
TEST_F(Traffic, APeerThatHasStoppedSendingAndReadingIsLetGoAtOnce) {
  start();
  const int number = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  ASSERT_GE(number, 0);
  RawSocket peer{base::Descriptor(number)};
  const sockaddr_in address{AF_INET, htons(port()), {htonl(INADDR_LOOPBACK)}};
  ASSERT_EQ(::connect(number, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  peer.upgrade();
  first_connection()->send(std::string(20'000'000, 'a'));
  ASSERT_EQ(peer.read(1).size(), 1U);
  ::shutdown(number, SHUT_WR);
  EXPECT_TRUE(testing::eventually([&] { return connections.first().expired(); }));
}

TEST_F(Traffic, MoreThanOneReadHoldsIsAllRead) {
  constexpr int kMessages = 100;
  const auto message = [](int number) { return std::to_string(number) + std::string(200, 'a'); };
  start();
  RawSocket peer = raw_websocket();
  while_held_up(*first_connection(), [&] {
    for (int i = 0; i < kMessages; ++i) peer.write_frame({.payload = message(i)});
  });
  for (int i = 0; i < kMessages; ++i) ASSERT_EQ(peer.read_frame().value().payload, message(i));
}

TEST_F(Traffic, APongNeverSplitsAMessageThatIsPartlySent) {
  const std::string large(1'000'000, 'a');
  start();
  RawSocket peer = raw_websocket(4096);
  const auto connection = first_connection();
  while_held_up(*connection, [&] {
    connection->send(large);
    peer.write_frame({.opcode = Opcode::ping, .payload = "ping"});
    peer.write_frame({.payload = "after"});
  });
  std::vector<std::string> payloads(3);
  for (std::string& payload : payloads) payload = peer.read_frame().value().payload;
  EXPECT_TRUE(payloads[0] == large);
  EXPECT_EQ(payloads[1], "ping");
  EXPECT_EQ(payloads[2], "after");
}

// The pauses only set the peers' pace, which leads the loops through each of their ways of waiting.
TEST_F(Traffic, NothingIsLostAsALoopGetsBusyAndQuietAgain) {
  constexpr std::size_t kPeers = 300;
  constexpr std::chrono::milliseconds kPace{60};
  start();
  std::vector<RawSocket> peers;
  while (peers.size() < kPeers) peers.push_back(raw_websocket());
  const auto play_at_a_pace = [&] {
    for (int turn = 0; turn < 4; ++turn) {
      std::this_thread::sleep_for(kPace);
      expect_echoes(peers, "paced " + std::to_string(turn));
    }
  };
  play_at_a_pace();
  for (int turn = 0; turn < 12; ++turn) expect_echoes(peers, "hurried " + std::to_string(turn));
  play_at_a_pace();
  peers.erase(peers.begin() + 2, peers.end());
  close_codes.wait_for(kPeers - 2);
  play_at_a_pace();
}

TEST_F(Traffic, ABusyLoopKeepsEachStreamInOrderAndSendsItsLastWords) {
  constexpr std::size_t kPeers = 300;
  const std::string large(300'000, 'a');
  start();
  std::vector<RawSocket> peers;
  while (peers.size() < kPeers) peers.push_back(raw_websocket(4096));
  for (int turn = 0; turn < 6; ++turn) {
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
    expect_echoes(peers, std::to_string(turn));
  }
  for (const auto& weak : connections.wait_for(kPeers)) {
    const std::shared_ptr<Connection> connection = weak.lock();
    for (const std::string& text : {std::string("first"), large, std::string("last")}) connection->send(text);
    connection->close(kCloseNormal, "");
  }
  for (RawSocket& peer : peers) {
    ASSERT_EQ(peer.read_frame().value().payload, "first");
    ASSERT_TRUE(peer.read_frame().value().payload == large);
    ASSERT_EQ(peer.read_frame().value().payload, "last");
    ASSERT_EQ(peer.read_frame().value().opcode, Opcode::close);
  }
}

}  // namespace
}  // namespace fairdelve::net
