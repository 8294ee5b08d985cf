#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "tests/simulation/referee.hpp"

namespace fairdelve::simulation {

/// One connection, with the messages that are on their way. What is still on it when it is dropped is lost.
class Line {
 public:
  Line(server::Rig& rig, Referee& referee)
      : connection_(rig.connect([&referee, down = down_](const std::string& text) {
          referee.note_sent(text);
          down->push_back(text);
        })) {}

  /// As far as the player can tell.
  bool is_open() const { return connection_->is_open() || !down_->empty(); }
  void drop() { connection_->close(net::kCloseAbnormal, ""); }

  void send(std::string text) { up_.push_back(std::move(text)); }
  void deliver_to_server() {
    while (!up_.empty() && connection_->is_open()) connection_->handler->on_text(take_first(up_));
  }
  std::optional<std::string> receive() {
    return down_->empty() ? std::nullopt : std::optional(take_first(*down_));
  }

 private:
  using Messages = std::deque<std::string>;

  static std::string take_first(Messages& messages) {
    std::string text = std::move(messages.front());
    messages.pop_front();
    return text;
  }

  Messages up_;
  /// The server may write to a line that its player has given up.
  std::shared_ptr<Messages> down_ = std::make_shared<Messages>();
  std::shared_ptr<server::RecordingConnection> connection_;
};

}  // namespace fairdelve::simulation
