#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"

namespace fairdelve::testing {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

struct Frame {
  Opcode opcode = Opcode::text;
  std::string payload;
  bool is_last = true;
};

/// The payload of a close frame.
std::string close_payload(std::uint16_t code);
/// The code in a close frame, or 1005 if it holds none.
std::uint16_t close_code_of(const Frame& frame);

/// A blocking TCP connection to a port of 127.0.0.1. It does nothing unasked, so it can play a peer that
/// stops reading, or ignores a ping or a close frame. It shares no code with `net`. A wait that passes
/// kPatience throws.
class RawSocket {
 public:
  /// A small `receive_bytes` keeps the kernel from holding much for a peer that doesn't read.
  explicit RawSocket(std::uint16_t port, int receive_bytes = 0);

  /// The other side's end of one.
  explicit RawSocket(base::Descriptor accepted) : socket_(std::move(accepted)) {}

  /// For what it can't do itself.
  int descriptor() const { return socket_.number(); }

  /// False if the connection has ended.
  bool write(std::string_view bytes);
  /// Up to and with `delimiter`, or whatever came before the connection ended.
  std::string read_through(std::string_view delimiter);
  /// Fewer than `count` bytes only if the connection ended.
  std::string read(std::size_t count);
  std::string read_to_end();

  /// Asks for a WebSocket, and returns the head of the response.
  std::string request_websocket(std::string_view path = "/ws", std::string_view more_headers = "");
  /// The same, but throws unless the server agrees.
  void upgrade(std::string_view path = "/ws");
  bool write_frame(const Frame& frame);
  /// Nothing if the connection ends first.
  std::optional<Frame> read_frame();

  /// Ends the connection with no close frame.
  void drop() { socket_ = base::Descriptor(); }
  /// The same with a TCP reset.
  void reset();

 private:
  bool receive_more();
  std::string take(std::size_t count);

  base::Descriptor socket_;
  std::string received_;
};

}  // namespace fairdelve::testing
