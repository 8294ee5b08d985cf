#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tests/support/raw_socket.hpp"

namespace fairdelve::testing {

/// A blocking, well-behaved WebSocket client of a port of 127.0.0.1. While it reads, it answers pings and
/// close frames. A wait that passes kPatience throws.
class WebSocketClient {
 public:
  explicit WebSocketClient(std::uint16_t port, std::string_view path = "/ws");

  /// False if the connection has ended.
  bool send(std::string text);
  /// The next message. Throws if the connection ends first.
  std::string next();
  /// The next message, or nothing once the connection has ended.
  std::optional<std::string> next_or_end();

  /// Skips messages until the connection ends. The server's code, or 1006 if it sent no close frame.
  std::uint16_t close_code();
  /// Sends a close frame, and returns `close_code()`.
  std::uint16_t close(std::uint16_t code = 1000);

  RawSocket& socket() { return socket_; }

 private:
  void send_close(std::string payload);

  RawSocket socket_;
  bool sent_close_ = false;
  bool ended_ = false;
  std::uint16_t close_code_ = 1006;
};

}  // namespace fairdelve::testing
