#pragma once

#include <atomic>
#include <memory>
#include <string>

#include <gmock/gmock.h>

#include "net/http/listener.hpp"
#include "net/url/url.hpp"
#include "tests/net/recording.hpp"
#include "tests/support/websocket_client.hpp"

namespace fairdelve::net {

/// Longer than any test waits, so that a limit of this length is never what ends a connection.
inline constexpr base::Millis kNeverMs = 10 * testing::kPatience.count();

/// A listener on two loops and a free loopback port. Its WebSockets echo text, and throw at "throw". Its
/// pages tell what was asked, but for `/throw`, `/long` (a megabyte), `/split` (a bad header) and `/later`
/// (the test answers).
class EchoSite : public ::testing::Test {
 public:
  ~EchoSite() override;

 protected:
  /// Starts with `limits` and `access` as they now are.
  void start();
  std::uint16_t port() const { return listener_->port(); }
  bool has_io_uring() const { return listener_->has_io_uring(); }
  Url url(const std::string& target) const { return parse_url(listener_->url() + target); }
  void stop(base::Millis patience_ms) { listener_->stop(patience_ms); }

  /// A raw socket that has become a WebSocket.
  testing::RawSocket raw_websocket(int receive_bytes = 0) const;
  /// The server's end of the first WebSocket.
  std::shared_ptr<Connection> first_connection() const { return connections.first().lock(); }
  /// Shows that the site still serves.
  void expect_echo() const;

 private:
  class Echo;

  void answer(const HttpRequest& request, const Responder& respond);

  EventLoop first_loop_;
  EventLoop second_loop_;

 protected:
  ListenerLimits limits{.handshake_ms = kNeverMs, .keep_alive_ms = kNeverMs, .idle_ms = kNeverMs};
  /// Its TLS, proxies, origins and `may_connect` are used.
  ListenerOptions access;
  /// Called by the handler of a WebSocket that says "cue".
  std::function<void(const Connection&)> on_cue;
  Recording<std::string> refusals;
  Recording<std::weak_ptr<Connection>> connections;
  Recording<std::uint16_t> close_codes;
  Recording<std::string> troubles;
  Recording<Responder> waiting_pages;
  std::atomic<int> live_handlers = 0;

 private:
  std::unique_ptr<Listener> listener_;
};

}  // namespace fairdelve::net
