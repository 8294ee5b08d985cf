#include <array>
#include <future>
#include <thread>

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "tests/net/echo_site.hpp"

namespace fairdelve::net {
namespace {

using testing::Opcode;
using testing::RawSocket;

/// As Docker does.
bool refuse_io_uring_to_this_thread() {
  std::array steps{sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                   sock_filter{BPF_JMP | BPF_JEQ | BPF_K, 0, 1, SYS_io_uring_setup},
                   sock_filter{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM},
                   sock_filter{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}};
  const sock_fprog filter{steps.size(), steps.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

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

  /// For a peer that does what a `RawSocket` can't. It takes in little, so that the server soon has no more
  /// to hear of.
  int connected_descriptor() const {
    const int number = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int receive_bytes = 1024;
    EXPECT_EQ(::setsockopt(number, SOL_SOCKET, SO_RCVBUF, &receive_bytes, sizeof receive_bytes), 0);
    const sockaddr_in address{AF_INET, htons(port()), {htonl(INADDR_LOOPBACK)}};
    EXPECT_TRUE(number >= 0 &&
                ::connect(number, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    return number;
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
  const int number = connected_descriptor();
  RawSocket peer{base::Descriptor(number)};
  peer.upgrade();
  first_connection()->send(std::string(20'000'000, 'a'));
  ASSERT_EQ(peer.read(1).size(), 1U);
  ::shutdown(number, SHUT_WR);
  EXPECT_TRUE(testing::eventually([&] { return connections.first().expired(); }));
}

// A read stops short of urgent data.
TEST_F(Traffic, WhatFollowsUrgentDataIsRead) {
  start();
  const int number = connected_descriptor();
  RawSocket peer{base::Descriptor(number)};
  peer.upgrade();
  const int at_once = 1;
  ASSERT_EQ(::setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &at_once, sizeof at_once), 0);
  while_held_up(*first_connection(), [&] {
    peer.write_frame({.payload = "before"});
    EXPECT_EQ(::send(number, "!", 1, MSG_OOB), 1);
    peer.write_frame({.payload = "after"});
  });
  EXPECT_EQ(peer.read_frame().value().payload, "before");
  EXPECT_EQ(peer.read_frame().value().payload, "after");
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

class BusyTraffic : public Traffic, public ::testing::WithParamInterface<bool> {
 protected:
  static constexpr std::size_t kPeers = 300;

  void SetUp() override {
    if (GetParam()) {
      start();
      return;
    }
    std::jthread([this] {
      ASSERT_TRUE(refuse_io_uring_to_this_thread());
      start();
    }).join();
    ASSERT_FALSE(has_io_uring());
  }

  /// They have just sent enough, at a player's pace, for the loops to work in batches.
  std::vector<RawSocket> busy_peers() {
    std::vector<RawSocket> peers;
    while (peers.size() < kPeers) peers.push_back(raw_websocket(4096));
    for (int turn = 0; turn < 6; ++turn) {
      std::this_thread::sleep_for(std::chrono::milliseconds(60));
      expect_echoes(peers, std::to_string(turn));
    }
    return peers;
  }
};

INSTANTIATE_TEST_SUITE_P(, BusyTraffic, ::testing::Bool(), [](const auto& offer) {
  return offer.param ? "AsTheSystemAllows" : "WithoutIoUring";
});

TEST_P(BusyTraffic, KeepsEachStreamInOrderAndSendsItsLastWords) {
  const std::string large(300'000, 'a');
  std::vector<RawSocket> peers = busy_peers();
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

// As in a match: a view to each seat, and then the standings to each.
TEST_P(BusyTraffic, KeepsEachStreamInOrderWhenPeersAreWrittenToInTurn) {
  constexpr int kRounds = 20;
  const auto message = [](int round) { return std::to_string(round) + std::string(100, 'a'); };
  std::vector<RawSocket> peers = busy_peers();
  const auto all = connections.wait_for(kPeers);
  while_held_up(*first_connection(), [&] {
    for (int round = 0; round < kRounds; ++round) {
      for (const auto& connection : all) connection.lock()->send(message(round));
    }
  });
  for (RawSocket& peer : peers) {
    for (int round = 0; round < kRounds; ++round) {
      ASSERT_EQ(peer.read_frame().value().payload, message(round));
    }
  }
}

}  // namespace
}  // namespace fairdelve::net
