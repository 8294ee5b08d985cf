#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/listening_socket.hpp"

namespace fairdelve::testing {

/// Passes connections on to a port of 127.0.0.1, and can break them as a bad network does.
class Relay {
 public:
  /// Sees what a client has sent, and may shorten it. True makes that the last of its connection.
  using Trigger = std::function<bool(std::string& sent)>;

  explicit Relay(std::uint16_t server_port);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  std::uint16_t port() const { return listener_.port; }
  /// Closes each connection on which the server sends that text, before the client has it.
  void hang_up_before(std::string text);
  /// It fires once at most. That connection carries nothing more, and neither end learns that the other has
  /// closed it.
  void fall_silent_when(Trigger trigger);
  bool has_fallen_silent() const { return has_fallen_silent_; }

 private:
  struct Link {
    base::Descriptor client;
    base::Descriptor server;
  };

  void serve();
  /// False once the link is to be served no more.
  bool carry(Link& link, bool is_from_client);

  std::uint16_t server_port_;
  ListeningSocket listener_;
  std::vector<Link> silent_links_;
  std::mutex mutex_;
  Trigger trigger_;
  std::string fatal_text_;
  std::atomic<bool> has_fallen_silent_ = false;
  std::atomic<bool> is_stopping_ = false;
  std::thread thread_;
};

}  // namespace fairdelve::testing
