#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <string>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "net/core/limits.hpp"
#include "net/websocket/connection.hpp"
#include "net/wire/detail/wire.hpp"

namespace fairdelve::net::detail {

namespace http = boost::beast::http;
using Request = http::request<http::empty_body>;
using TroubleReporter = std::function<void(const std::string&)>;

/// Either side of a WebSocket: `accept` or `handshake`, then `start`.
class WebSocket final : public Connection, public std::enable_shared_from_this<WebSocket> {
 public:
  /// The limits must last until the wire is dropped.
  WebSocket(std::shared_ptr<Wire> wire, const ListenerLimits& limits, std::string peer_address);

  Coroutine<ErrorCode> accept(const Request& upgrade);
  /// Gives the cause of a failure, or nothing.
  Coroutine<std::string> handshake(const Url& url, const std::string& forwarded_for);
  /// Makes the handler and feeds it until the connection has ended. It holds `owner` for that long, which
  /// must keep the two reporters alive.
  void start(const HandlerFactory& make_handler, const TroubleReporter& on_trouble,
             const RefusalReporter& on_refusal, std::shared_ptr<void> owner);

  void send(std::string_view text) override;
  void send_shared(const SharedText& text) override { send_out({.shared = text}); }
  void close(std::uint16_t code, std::string reason) override;
  bool is_open() const override { return open_; }
  void add_to_send(base::Footprint& footprint) const override;
  Executor& executor() override { return loop(); }
  const std::string& peer_address() const override { return peer_address_; }

 private:
  using Stream = boost::beast::websocket::stream<Wire&, /*deflateSupported=*/false>;

  struct Reading;

  /// A peer is in a hurry once this many messages in a row have each come soon after the one before.
  static constexpr int kQuickMessagesOfAHurry = 8;

  struct Outgoing {
    std::string own;
    SharedText shared;

    const std::string& text() const { return shared ? *shared : own; }
    /// Counts the list's node too, so that empty messages can't pile up for free.
    std::size_t backlog_cost() const { return text().size() + sizeof(Outgoing) + (2 * sizeof(void*)); }
  };

  EventLoop& loop() const { return wire_->loop(); }

  void read(std::unique_ptr<Reading> reading);
  void on_read(std::unique_ptr<Reading> reading, ErrorCode error, std::size_t count);
  void note_message(base::Millis now);
  void deliver(Reading& reading);
  void note_footprint(const Reading& reading);
  void add_own_state(base::Footprint& footprint) const;
  Coroutine<> slow_down(std::unique_ptr<Reading> reading);
  Coroutine<> finish(std::unique_ptr<Reading> reading);
  template <class Call>
  void call_handler(const Call& call);

  bool may_skip_posting() const;
  void send_out(Outgoing message);
  void enqueue(Outgoing message);
  void write(std::string_view text);
  void write_backlog();

  void expel(std::string_view reason);
  void watch_wire();
  void discard_stream();
  void check_silence();
  void stop_taking_messages();
  void report_close();

  std::shared_ptr<Wire> wire_;
  const ListenerLimits& limits_;
  std::string peer_address_;
  Allowance messages_;
  Allowance control_frames_;
  std::unique_ptr<Stream> stream_;  ///< Null soon after the wire is dropped.
  /// The Reading owns it, so that a handler that holds its connection makes no cycle.
  std::weak_ptr<ConnectionHandler> handler_;
  const TroubleReporter* on_trouble_ = nullptr;
  const RefusalReporter* on_refusal_ = nullptr;

  std::list<Outgoing> backlog_;  ///< Unlike a deque, it costs nothing while empty.
  std::size_t backlog_bytes_ = 0;
  std::unique_ptr<boost::beast::websocket::close_reason> close_to_send_;

  std::unique_ptr<Timer> silence_timer_;
  base::Millis heard_at_ = 0;
  int quick_messages_ = kQuickMessagesOfAHurry;

  std::atomic<int> posted_sends_ = 0;
  std::atomic<bool> open_ = true;  ///< As callers see it.
  bool closing_ = false;           ///< As the loop does, once it has caught up with their posts.
  bool writing_ = false;           ///< The kernel has yet to take all of the last message.
  bool is_accepted_ = false;
  bool pinging_ = false;
  std::uint16_t peer_close_code_ = kCloseAbnormal;
};

}  // namespace fairdelve::net::detail
