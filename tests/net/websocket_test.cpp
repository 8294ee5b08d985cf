#include <array>
#include <map>
#include <thread>

#include "tests/net/echo_site.hpp"

namespace fairdelve::net {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using testing::Opcode;
using testing::RawSocket;
using testing::WebSocketClient;

constexpr std::uint16_t kProtocolError = 1002;
constexpr std::uint16_t kInvalidText = 1007;
constexpr std::uint16_t kOwnCode = 4000;

using WebSockets = EchoSite;

TEST_F(WebSockets, AnswerTheHandshakeOfRfc6455OnTheirPathOnly) {
  start();
  EXPECT_THAT(RawSocket(port()).request_websocket("/ws?any=query"),
              HasSubstr("\r\nSec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
  EXPECT_THAT(RawSocket(port()).request_websocket("/other"), HasSubstr("HTTP/1.1 200"));
}

TEST_F(WebSockets, CarryMessagesOfEverySizeUpToTheLimit) {
  limits.max_message_bytes = 70'000;
  start();
  WebSocketClient client(port());
  for (const std::size_t size : {0, 1, 125, 126, 255, 256, 257, 4096, 65'535, 65'536, 70'000, 2}) {
    client.send(std::string(size, 'a'));
    EXPECT_EQ(client.next(), std::string(size, 'a'));
  }
  EXPECT_EQ(first_connection()->peer_address(), "127.0.0.1");
}

TEST_F(WebSockets, JoinFragmentsAroundAPing) {
  start();
  RawSocket peer = raw_websocket();
  peer.write_frame({.payload = "caf\xc3", .is_last = false});
  peer.write_frame({.opcode = Opcode::ping, .payload = "ping"});
  peer.write_frame({.opcode = Opcode::continuation, .payload = "\xa9"});
  EXPECT_THAT(peer.read_frame().value(), ::testing::FieldsAre(Opcode::pong, "ping", true));
  EXPECT_THAT(peer.read_frame().value(), ::testing::FieldsAre(Opcode::text, "café", true));
}

TEST_F(WebSockets, TellTheHandlerOfABinaryMessage) {
  start();
  WebSocketClient client(port());
  client.socket().write_frame({.opcode = Opcode::binary, .payload = "\xff"});
  EXPECT_EQ(client.next(), "binary");
}

TEST_F(WebSockets, CloseWith1009PastTheLimit) {
  start();
  for (const std::size_t size : {limits.max_message_bytes + 1, std::size_t{1'000'000}}) {
    WebSocketClient client(port());
    client.send(std::string(size, 'a'));
    EXPECT_FALSE(client.next_or_end());
    EXPECT_EQ(client.close_code(), kCloseTooBig);
  }
  WebSocketClient client(port());
  client.socket().write_frame({.payload = std::string(limits.max_message_bytes, 'a'), .is_last = false});
  client.socket().write_frame({.opcode = Opcode::continuation, .payload = "a"});
  EXPECT_EQ(client.close_code(), kCloseTooBig);
}

TEST_F(WebSockets, CloseOnBrokenTextOrABrokenFrame) {
  start();
  WebSocketClient broken_text(port());
  broken_text.send("\xff");
  EXPECT_EQ(broken_text.close_code(), kInvalidText);
  WebSocketClient unmasked(port());
  unmasked.socket().write("\x81\x01!");
  EXPECT_EQ(unmasked.close_code(), kProtocolError);
  EXPECT_THAT(close_codes.wait_for(2), Each(kCloseAbnormal));
}

TEST_F(WebSockets, CloseWith1011WhenTheHandlerThrows) {
  start();
  WebSocketClient client(port());
  client.send("throw");
  EXPECT_EQ(client.close_code(), kCloseInternalError);
  EXPECT_THAT(troubles.first(), HasSubstr("told to"));
  expect_echo();
}

TEST_F(WebSockets, ReportHowThePeerLeft) {
  start();
  EXPECT_EQ(WebSocketClient(port()).close(kOwnCode), kOwnCode);
  EXPECT_EQ(close_codes.first(), kOwnCode);
  raw_websocket().drop();
  EXPECT_EQ(close_codes.wait_for(2).back(), kCloseAbnormal);
}

TEST_F(WebSockets, SendWhatIsQueuedBeforeTheCloseFrameAndNothingAfter) {
  start();
  RawSocket peer = raw_websocket();
  const auto connection = first_connection();
  connection->send("one");
  connection->send("two");
  // A frame has room for 123 bytes of reason, which here would split a character.
  connection->close(kOwnCode, std::string(122, 'a') + "é");
  EXPECT_FALSE(connection->is_open());
  connection->send("three");
  EXPECT_EQ(peer.read_frame().value().payload, "one");
  EXPECT_EQ(peer.read_frame().value().payload, "two");
  EXPECT_EQ(peer.read_frame().value().payload, testing::close_payload(kOwnCode) + std::string(122, 'a'));
  peer.write_frame({.opcode = Opcode::close, .payload = testing::close_payload(kOwnCode)});
  EXPECT_EQ(peer.read_to_end(), "");
}

// Beast stalls if it takes up such a frame just as it has sent our close frame. The messages before it move
// that moment.
TEST_F(WebSockets, FreeAConnectionWhoseLastFrameCrossesOurCloseFrame) {
  using namespace std::string_literals;
  limits.handshake_ms = 1000;
  start();
  std::vector<RawSocket> peers;
  // Sent at once, and masked with zeros. The broken one has no mask.
  for (const std::string& last_frame : {"\x88\x80\0\0\0\0"s, "\x81\x01!"s}) {
    std::string frames = "\x81\x85\0\0\0\0throw"s;
    for (int messages = 0; messages < 4; ++messages, frames += "\x81\x80\0\0\0\0"s) {
      peers.emplace_back(raw_websocket()).write(frames + last_frame);
    }
  }
  for (const std::weak_ptr<Connection>& connection : connections.wait_for(peers.size())) {
    ASSERT_TRUE(testing::eventually([&connection] { return connection.expired(); }));
  }
  EXPECT_EQ(close_codes.items().size(), peers.size());
  EXPECT_TRUE(testing::eventually([this] { return live_handlers == 0; }));
}

// Some messages are larger than the socket's buffer, so that writes are still under way when others begin.
TEST_F(WebSockets, KeepMessagesFromSeveralThreadsWholeAndInOrder) {
  constexpr int kEach = 200;
  const auto message = [](char sender, int number) {
    return sender + std::to_string(number) + std::string(number % 50 == 0 ? 200'000 : number, sender);
  };
  limits.max_backlog_bytes = SIZE_MAX;
  start();
  WebSocketClient client(port());
  const auto connection = first_connection();
  const auto send_all = [&](char sender) {
    for (int i = 0; i < kEach; ++i) connection->send(message(sender, i));
  };
  const std::jthread ending([&] {
    {
      const std::array senders{std::jthread(send_all, 'a'), std::jthread(send_all, 'b')};
      connection->executor().post([&] { send_all('c'); });
    }
    connection->executor().post([connection] { connection->close(kOwnCode, "done"); });
  });

  std::map<char, int> counts;
  while (const auto text = client.next_or_end()) {
    EXPECT_TRUE(*text == message(text->front(), counts[text->front()]++)) << text->substr(0, 10);
  }
  EXPECT_EQ(counts, (std::map<char, int>{{'a', kEach}, {'b', kEach}, {'c', kEach}}));
  EXPECT_EQ(client.close_code(), kOwnCode);
}

TEST_F(WebSockets, LetNoMessageOfTheLoopOvertakeAnEarlierOne) {
  start();
  WebSocketClient client(port());
  const auto connection = first_connection();
  connection->executor().post([connection] {
    std::thread([&] { connection->send("earlier"); }).join();
    connection->send("later");
  });
  EXPECT_EQ(client.next(), "earlier");
  EXPECT_EQ(client.next(), "later");
}

}  // namespace
}  // namespace fairdelve::net
