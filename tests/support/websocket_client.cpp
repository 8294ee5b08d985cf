#include "tests/support/websocket_client.hpp"

#include <stdexcept>
#include <utility>

namespace fairdelve::testing {

WebSocketClient::WebSocketClient(std::uint16_t port, std::string_view path) : socket_(port) {
  socket_.upgrade(path);
}

bool WebSocketClient::send(std::string text) {
  return socket_.write_frame({.payload = std::move(text)});
}

std::string WebSocketClient::next() {
  std::optional<std::string> message = next_or_end();
  if (!message) throw std::runtime_error("the WebSocket closed with code " + std::to_string(close_code_));
  return std::move(*message);
}

std::optional<std::string> WebSocketClient::next_or_end() {
  std::string message;
  while (!ended_) {
    const std::optional<Frame> frame = socket_.read_frame();
    if (!frame) {
      ended_ = true;
    } else if (frame->opcode == Opcode::close) {
      ended_ = true;
      close_code_ = close_code_of(*frame);
      send_close(frame->payload);
    } else if (frame->opcode == Opcode::ping) {
      socket_.write_frame({.opcode = Opcode::pong, .payload = frame->payload});
    } else if (frame->opcode != Opcode::pong) {
      message += frame->payload;
      if (frame->is_last) return message;
    }
  }
  socket_.drop();
  return std::nullopt;
}

std::uint16_t WebSocketClient::close_code() {
  while (!ended_) next_or_end();
  return close_code_;
}

std::uint16_t WebSocketClient::close(std::uint16_t code) {
  send_close(close_payload(code));
  return close_code();
}

void WebSocketClient::send_close(std::string payload) {
  if (std::exchange(sent_close_, true)) return;
  socket_.write_frame({.opcode = Opcode::close, .payload = std::move(payload)});
}

}  // namespace fairdelve::testing
