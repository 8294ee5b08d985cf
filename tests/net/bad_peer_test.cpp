#include <filesystem>
#include <iterator>

#include <malloc.h>

#include "tests/net/echo_site.hpp"

namespace fairdelve::net {
namespace {

using ::testing::Each;
using testing::eventually;
using testing::Opcode;
using testing::RawSocket;
using testing::WebSocketClient;

constexpr int kSmallWindowBytes = 4096;

std::ptrdiff_t open_descriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

class BadPeer : public EchoSite {
 protected:
  /// Leaves in each way that a peer can, and waits until the site has let go of them all.
  void connect_and_drop(int rounds) {
    const std::ptrdiff_t descriptors = open_descriptors();
    for (int i = 0; i < rounds; ++i) {
      RawSocket(port()).reset();
      RawSocket(port()).write("GET /ws HT");
      RawSocket(port()).write("GET / HTTP/1.1\r\n\r\n");
      raw_websocket().reset();
      raw_websocket().write_frame({.payload = std::string(3000, 'a'), .is_last = false});
      raw_websocket().write_frame({.payload = "unread"});
      WebSocketClient(port()).close();
    }
    const std::size_t websockets = 4 * rounds;
    EXPECT_TRUE(eventually([&] { return open_descriptors() == descriptors && live_handlers == 0; }));
    EXPECT_EQ(close_codes.items().size(), websockets);
    for (const auto& connection : connections.items()) {
      EXPECT_TRUE(eventually([&] { return connection.expired(); }));
    }
    close_codes.clear();
    connections.clear();
  }
};

TEST_F(BadPeer, ThatIsSilentIsPingedAndThenDropped) {
  limits.idle_ms = 400;
  start();
  RawSocket peer = raw_websocket();
  EXPECT_EQ(peer.read_frame().value().opcode, Opcode::ping);
  EXPECT_FALSE(peer.read_frame());
  EXPECT_EQ(close_codes.first(), kCloseAbnormal);
}

TEST_F(BadPeer, ThatAnswersPingsIsKept) {
  limits.idle_ms = 1500;
  start();
  RawSocket peer = raw_websocket();
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(peer.read_frame().value().opcode, Opcode::ping);
    peer.write_frame({.opcode = Opcode::pong});
  }
  EXPECT_TRUE(close_codes.items().empty());
}

TEST_F(BadPeer, ThatStopsReadingIsDroppedAtTheBacklogWhileOthersPlay) {
  start();
  const RawSocket stalled = raw_websocket(kSmallWindowBytes);
  const auto connection = first_connection();
  // One on each loop, and the second shares the stalled peer's.
  WebSocketClient other(port());
  WebSocketClient neighbour(port());
  const std::string message(4000, 'a');
  std::size_t sent_bytes = 0;
  for (; connection->is_open() && sent_bytes < 4 * limits.max_backlog_bytes; sent_bytes += message.size()) {
    connection->send(message);
    for (WebSocketClient* client : {&other, &neighbour}) {
      client->send(message);
      ASSERT_EQ(client->next(), message);
    }
  }
  ASSERT_FALSE(connection->is_open());
  EXPECT_GT(sent_bytes, limits.max_backlog_bytes);
  EXPECT_THAT(close_codes.wait_for(1), ::testing::ElementsAre(kCloseAbnormal));
}

TEST_F(BadPeer, ThatIgnoresTheCloseFrameIsDropped) {
  limits.handshake_ms = 1000;
  start();
  RawSocket peer = raw_websocket();
  first_connection()->close(kCloseNormal, "");
  EXPECT_EQ(peer.read_frame().value().opcode, Opcode::close);
  peer.write_frame({.payload = "throw"});
  EXPECT_EQ(peer.read_to_end(), "");
  EXPECT_EQ(close_codes.first(), kCloseAbnormal);
  EXPECT_TRUE(troubles.items().empty());
}

TEST_F(BadPeer, CannotHoldUpAStop) {
  start();
  RawSocket ignoring = raw_websocket();
  RawSocket garbling = raw_websocket();
  const RawSocket stalled = raw_websocket(kSmallWindowBytes);
  for (const auto& connection : connections.wait_for(3)) connection.lock()->send(std::string(1'000'000, 'a'));
  RawSocket asking(port());
  asking.write("GET /later HTTP/1.1\r\n\r\n");
  waiting_pages.wait_for(1);
  ignoring.read_frame();
  garbling.read_frame();
  garbling.write("\xff\xff");

  stop(100);
  EXPECT_EQ(live_handlers, 0);
  EXPECT_EQ(close_codes.items().size(), 3);
  EXPECT_THAT(close_codes.items(), Each(kCloseAbnormal));
  EXPECT_EQ(testing::close_code_of(ignoring.read_frame().value()), kCloseGoingAway);
  EXPECT_EQ(ignoring.read_to_end(), "");
}

// A sanitizer has a heap of its own, which `mallinfo2` doesn't see, and its own search for leaks.
TEST_F(BadPeer, ThatConnectsAndDropsLeavesNothingBehind) {
  constexpr std::size_t kAllocatorCacheBytes = 200'000;
  start();
  for (int i = 0; i < 10; ++i) connect_and_drop(5);
  const std::size_t steady_bytes = mallinfo2().uordblks;
  for (int i = 0; i < 100; ++i) connect_and_drop(5);
  EXPECT_LE(mallinfo2().uordblks, steady_bytes + kAllocatorCacheBytes);
}

}  // namespace
}  // namespace fairdelve::net
