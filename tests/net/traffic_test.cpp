#include <future>
#include <thread>

#include <sys/socket.h>

#include "net/core/run_and_wait.hpp"
#include "tests/net/echo_site.hpp"
#include "tests/support/io_uring.hpp"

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
  RawSocket peer = raw_websocket(1024);
  first_connection()->send(std::string(20'000'000, 'a'));
  ASSERT_EQ(peer.read(1).size(), 1U);
  ::shutdown(peer.descriptor(), SHUT_WR);
  EXPECT_TRUE(testing::eventually([&] { return connections.first().expired(); }));
}

// A read stops short of urgent data.
TEST_F(Traffic, WhatFollowsUrgentDataIsRead) {
  start();
  RawSocket peer = raw_websocket();
  while_held_up(*first_connection(), [&] {
    peer.write_frame({.payload = "before"});
    EXPECT_EQ(::send(peer.descriptor(), "!", 1, MSG_OOB), 1);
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
    } else {
      testing::without_io_uring([this] { start(); });
      ASSERT_FALSE(has_io_uring());
    }
    while (peers.size() < kPeers) {
      peers.push_back(raw_websocket(4096));
      ends.push_back(connections.wait_for(peers.size()).back().lock());
    }
  }

  /// The peers send at a player's pace until the first one's loop works in batches, which shows in its
  /// holding back what is sent. That loop then does `act`.
  void while_busy(const Task& act) {
    auto next_turn = std::chrono::steady_clock::now();
    ASSERT_TRUE(testing::eventually([&] {
      std::this_thread::sleep_until(next_turn);
      next_turn = std::chrono::steady_clock::now() + std::chrono::milliseconds(70);
      expect_echoes(peers, "turn");
      bool is_busy = false;
      run_and_wait(ends.front()->executor(), [&] {
        ends.front()->send("probe");
        char byte = 0;
        is_busy = ::recv(peers.front().descriptor(), &byte, 1, MSG_DONTWAIT | MSG_PEEK) < 0;
        if (is_busy) act();
      });
      EXPECT_EQ(peers.front().read_frame().value().payload, "probe");
      return is_busy;
    }));
  }

  std::vector<RawSocket> peers;
  std::vector<std::shared_ptr<Connection>> ends;  ///< The server's, in the same order.
};

INSTANTIATE_TEST_SUITE_P(, BusyTraffic, ::testing::Bool(), [](const auto& offer) {
  return offer.param ? "AsTheSystemAllows" : "WithoutIoUring";
});

TEST_P(BusyTraffic, KeepsEachStreamInOrderAndSendsItsLastWords) {
  const std::string large(300'000, 'a');
  while_busy([&] {
    for (const auto& end : ends) {
      for (const std::string& text : {std::string("first"), large, std::string("last")}) end->send(text);
      end->close(kCloseNormal, "");
    }
  });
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
  while_busy([&] {
    for (int round = 0; round < kRounds; ++round) {
      for (const auto& end : ends) end->send(message(round));
    }
  });
  for (RawSocket& peer : peers) {
    for (int round = 0; round < kRounds; ++round) {
      ASSERT_EQ(peer.read_frame().value().payload, message(round));
    }
  }
}

TEST_P(BusyTraffic, ASendThatFailsLaterEndsOnlyItsOwnConnection) {
  const auto is_reset = [](std::size_t place) { return place % 3 == 1; };
  while_busy([&] {
    for (std::size_t i = 0; i < kPeers; ++i) {
      if (is_reset(i)) peers[i].reset();
      ends[i]->send(std::to_string(i));
    }
  });
  std::vector<RawSocket> others;
  for (std::size_t i = 0; i < kPeers; ++i) {
    if (is_reset(i)) continue;
    ASSERT_EQ(peers[i].read_frame().value().payload, std::to_string(i));
    others.push_back(std::move(peers[i]));
  }
  expect_echoes(others, "after");
  EXPECT_EQ(close_codes.wait_for(kPeers / 3), std::vector(kPeers / 3, kCloseAbnormal));
}

// Their messages have been read too, by the time that the first one's handler floods them.
TEST_P(BusyTraffic, AHandlerMayDropOthersOfItsBatch) {
  const std::string large(limits.max_backlog_bytes + 1, 'a');
  std::vector<std::size_t> neighbours;
  for (std::size_t i = 0; i < kPeers / 10; ++i) {
    if (&ends[i]->executor() == &ends.front()->executor()) neighbours.push_back(i);
  }
  ASSERT_GT(neighbours.size(), 1U);
  Recording<const Connection*> heard;
  on_cue = [&](const Connection& speaker) {
    for (const std::size_t i : neighbours) {
      while (ends[i].get() != &speaker && ends[i]->is_open()) ends[i]->send(large);
    }
    heard.add(&speaker);
  };
  while_busy([&] {
    for (const std::size_t i : neighbours) peers[i].write_frame({.payload = "cue"});
  });
  const std::vector dropped(neighbours.size() - 1, kCloseAbnormal);
  EXPECT_EQ(close_codes.wait_for(dropped.size()), dropped);
  EXPECT_TRUE(heard.first()->is_open());
  EXPECT_EQ(heard.items().size(), 1U);
}

}  // namespace
}  // namespace fairdelve::net
