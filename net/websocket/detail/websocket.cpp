#include "net/websocket/detail/websocket.hpp"

#include <algorithm>

#include <boost/asio/steady_timer.hpp>
#include <fmt/core.h>

#include "base/text.hpp"
#include "net/core/http_date.hpp"

namespace fairdelve::net::detail {
namespace {

namespace websocket = boost::beast::websocket;

/// A read buffer starts with room for a move, grows as needed, and keeps no more than the second size. The
/// next short message shrinks it again.
constexpr std::size_t kFirstReadBytes = 127;
constexpr std::size_t kKeptReadBytes = 4096;

// About where Beast 1.81 keeps what it uses for a short message. Being wrong would only cost time.
constexpr std::size_t kBeastReadStateBytes = 512;
constexpr std::size_t kBeastWriteStateAt = 1920;
constexpr std::size_t kBeastWriteStateBytes = 192;

constexpr std::chrono::milliseconds kFloodPause{20};
/// Sooner than a person can answer, and later than a program does that waits for a commit.
constexpr base::Millis kQuickMessageMs = 50;

/// As many whole characters as a close frame has room for.
std::string_view fit_close_frame(std::string_view reason) {
  std::size_t size = websocket::reason_string::static_capacity;
  if (reason.size() <= size) return reason;
  while (size > 0 && (static_cast<std::uint8_t>(reason[size]) & 0xc0) == 0x80) --size;
  return reason.substr(0, size);
}

}  // namespace

/// What a running connection owns. The waiting read holds it, so it goes when reading ends or the loop does.
/// Coroutines would hold the same in frames several times as large, for every connection.
struct WebSocket::Reading {
  std::shared_ptr<void> owner;
  std::shared_ptr<WebSocket> websocket;
  std::shared_ptr<ConnectionHandler> handler;
  std::string buffer = std::string(kFirstReadBytes, '\0');
  std::size_t size = 0;  ///< Of the message so far.

  ~Reading() { websocket->wire_->drop(); }
};

WebSocket::WebSocket(std::shared_ptr<Wire> wire, const ListenerLimits& limits, std::string peer_address)
    : wire_(std::move(wire)),
      limits_(limits),
      peer_address_(std::move(peer_address)),
      stream_(std::make_unique<Stream>(*wire_)) {
  stream_->auto_fragment(false);
  stream_->read_message_max(limits.max_message_bytes);
}

Coroutine<ErrorCode> WebSocket::accept(const Request& upgrade) {
  is_accepted_ = true;
  stream_->set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
    response.set(http::field::server, "fairdelve");
    response.set(http::field::date, http_date());
  }));
  co_return std::get<ErrorCode>(co_await stream_->async_accept(upgrade, kAwait));
}

Coroutine<std::string> WebSocket::handshake(const Url& url, const std::string& forwarded_for) {
  const std::string host = url.host_header();
  stream_->set_option(
      websocket::stream_base::decorator([client = forwarded_for](websocket::request_type& request) {
        if (!client.empty()) request.set("X-Forwarded-For", client);
      }));
  websocket::response_type response;
  const auto [error] = co_await stream_->async_handshake(response, host, url.target, kAwait);
  if (error == websocket::error::upgrade_declined) {
    co_return fmt::format("it answered with HTTP status {}, not with a WebSocket", response.result_int());
  }
  co_return error ? error.message() : "";
}

void WebSocket::start(const HandlerFactory& make_handler, const TroubleReporter& on_trouble,
                      const RefusalReporter& on_refusal, std::shared_ptr<void> owner) {
  on_trouble_ = &on_trouble;
  on_refusal_ = &on_refusal;
  auto reading = std::make_unique<Reading>();
  reading->owner = std::move(owner);
  reading->websocket = shared_from_this();
  watch_wire();
  call_handler([&] { reading->handler = make_handler(shared_from_this()); });
  handler_ = reading->handler;
  read(std::move(reading));
}

void WebSocket::read(std::unique_ptr<Reading> reading) {
  const asio::mutable_buffer space = asio::buffer(reading->buffer) + reading->size;
  stream_->async_read_some(space,
                           [this, held = std::move(reading)](ErrorCode error, std::size_t count) mutable {
                             on_read(std::move(held), error, count);
                           });
}

void WebSocket::on_read(std::unique_ptr<Reading> reading, ErrorCode error, std::size_t count) {
  if (error == websocket::error::message_too_big) (*on_refusal_)(refusals::kMessageSize);
  if (error || wire_->is_dropped()) {
    spawn(loop(), finish(std::move(reading)));
    return;
  }
  reading->size += count;
  note_message(loop().now());
  if (messages_.take(limits_.frames, heard_at_) > 0) {
    spawn(loop(), slow_down(std::move(reading)));
    return;
  }
  deliver(*reading);
  read(std::move(reading));
}

// A peer that sends as fast as it is answered would be slowed by every pause, so only the others are
// gathered.
void WebSocket::note_message(base::Millis now) {
  const bool is_quick = now - std::exchange(heard_at_, now) < kQuickMessageMs;
  quick_messages_ = is_quick ? std::min(quick_messages_ + 1, kQuickMessagesOfAHurry) : 0;
  const bool may_wait = is_accepted_ && quick_messages_ < kQuickMessagesOfAHurry;
  wire_->be_served(may_wait ? Poller::Manner::gathering : Poller::Manner::prompt);
}

void WebSocket::deliver(Reading& reading) {
  std::string& buffer = reading.buffer;
  if (!stream_->is_message_done()) {
    if (reading.size == buffer.size()) buffer.resize(2 * reading.size);
    return;
  }
  const std::string_view message(buffer.data(), std::exchange(reading.size, 0));
  if (open_ && reading.handler) {
    call_handler(
        [&] { stream_->got_text() ? reading.handler->on_text(message) : reading.handler->on_binary(); });
  }
  if (buffer.size() > (message.size() < kFirstReadBytes ? kFirstReadBytes : kKeptReadBytes)) {
    std::string(kFirstReadBytes, '\0').swap(buffer);
  }
  note_footprint(reading);
}

void WebSocket::note_footprint(const Reading& reading) {
  base::Footprint& footprint = wire_->footprint();
  footprint.clear();
  add_own_state(footprint);
  footprint.add(reading);
  footprint.add(reading.buffer.front());
  footprint.add_bytes(&stream_->reason(), kBeastReadStateBytes);
  if (reading.handler) reading.handler->add_to(footprint);
}

void WebSocket::add_own_state(base::Footprint& footprint) const {
  footprint.add(*this);
  footprint.add(*stream_);
  footprint.add_between(&wire_->footprint() + 1, wire_.get() + 1);
}

// Beast's own state is private, but the close reason lies within it, near its start.
void WebSocket::add_to_send(base::Footprint& footprint) const {
  if (!loop().is_current() || !stream_) return;
  add_own_state(footprint);
  footprint.add_bytes(reinterpret_cast<const char*>(&stream_->reason()) + kBeastWriteStateAt,
                      kBeastWriteStateBytes);
}

Coroutine<> WebSocket::slow_down(std::unique_ptr<Reading> reading) {
  asio::steady_timer pause(loop().context());
  while (!closing_ && messages_.take(limits_.frames, loop().now()) > 0) {
    pause.expires_after(kFloodPause);
    co_await pause.async_wait(kAwait);
  }
  if (wire_->is_dropped()) {
    co_await finish(std::move(reading));
  } else {
    deliver(*reading);
    read(std::move(reading));
  }
}

Coroutine<> WebSocket::finish(std::unique_ptr<Reading> reading) {
  report_close();
  reading->handler.reset();
  co_await wire_->hang_up(limits_.handshake_ms);
}

template <class Call>
void WebSocket::call_handler(const Call& call) {
  try {
    call();
  } catch (const std::exception& failure) {
    close(kCloseInternalError, "internal error");
    (*on_trouble_)("a connection's handler failed: " + base::printable(failure.what()));
  }
}

// Going straight to the socket must not overtake what another thread sent earlier.
bool WebSocket::may_skip_posting() const {
  return loop().is_current() && posted_sends_ == 0;
}

void WebSocket::send(std::string_view text) {
  if (open_ && may_skip_posting() && !writing_) {
    write(text);
  } else {
    send_out({std::string(text)});
  }
}

void WebSocket::send_out(Outgoing message) {
  if (!open_) return;
  if (may_skip_posting()) {
    enqueue(std::move(message));
    return;
  }
  ++posted_sends_;
  loop().post([self = shared_from_this(), message = std::move(message)]() mutable {
    --self->posted_sends_;
    self->enqueue(std::move(message));
  });
}

void WebSocket::close(std::uint16_t code, std::string reason) {
  if (!open_.exchange(false)) return;
  loop().post([self = shared_from_this(), code, reason = std::move(reason)] {
    if (self->closing_) return;
    self->stop_taking_messages();
    self->close_to_send_ = std::make_unique<websocket::close_reason>(static_cast<websocket::close_code>(code),
                                                                     fit_close_frame(reason));
    self->write_backlog();
  });
}

void WebSocket::enqueue(Outgoing message) {
  if (closing_) return;
  if (!writing_) {
    write(message.text());
  } else if (backlog_bytes_ > limits_.max_backlog_bytes) {
    expel(refusals::kBacklog);
  } else {
    backlog_bytes_ += message.backlog_cost();
    backlog_.push_back(std::move(message));
  }
}

void WebSocket::write(std::string_view text) {
  // Beast may have sent a close frame of its own, which nothing may follow.
  if (!stream_->is_open()) return;
  ErrorCode error;
  stream_->write(asio::buffer(text), error);
  if (error) {
    stop_taking_messages();
  } else if (wire_->has_unsent()) {
    writing_ = true;
    wire_->when_sent(Completion([self = shared_from_this()](ErrorCode later_error, std::size_t) {
      self->writing_ = false;
      if (later_error || self->wire_->is_dropped()) {
        self->stop_taking_messages();
      } else {
        self->write_backlog();
      }
    }));
  }
}

void WebSocket::write_backlog() {
  for (; !writing_ && !backlog_.empty(); backlog_.pop_front()) {
    backlog_bytes_ -= backlog_.front().backlog_cost();
    write(backlog_.front().text());
  }
  if (!writing_ && close_to_send_ && stream_->is_open()) {
    // The waiting read ends when this does.
    stream_->async_close(*close_to_send_, [self = shared_from_this()](ErrorCode) {});
  }
}

void WebSocket::expel(std::string_view reason) {
  if (on_refusal_ != nullptr && !wire_->is_dropped()) (*on_refusal_)(reason);
  wire_->drop();
}

void WebSocket::watch_wire() {
  wire_->cancel_deadline();
  wire_->on_drop([weak = weak_from_this()] {
    const auto self = weak.lock();
    if (!self) return;
    self->stop_taking_messages();
    self->discard_stream();
  });
  stream_->control_callback([this](websocket::frame_type frame, boost::beast::string_view /*payload*/) {
    heard_at_ = loop().now();
    if (control_frames_.take(limits_.frames, heard_at_) > 0) expel(refusals::kFrameRate);
    if (frame != websocket::frame_type::close) return;
    peer_close_code_ = kCloseNormal;  // Unless the frame names another.
    stop_taking_messages();
  });
  heard_at_ = loop().now();
  check_silence();
}

// A close frame or a broken one that crosses our close frame leaves Beast's read and close waiting for each
// other, which no socket error ends. Destroying the stream does, and takes the Reading with it.
void WebSocket::discard_stream() {
  loop().post([self = shared_from_this()] {
    if (self->wire_->may_fill_a_buffer()) {
      self->discard_stream();
      return;
    }
    self->report_close();
    self->stream_.reset();
    self->backlog_.clear();
  });
}

// Beast's own idle timeout would cancel and set a timer for every message.
void WebSocket::check_silence() {
  const base::Millis patience_ms = limits_.idle_ms / 2;
  const base::Millis now = loop().now();
  if (now < heard_at_ + patience_ms) {
    silence_timer_ = loop().at(heard_at_ + patience_ms, [this] { check_silence(); });
    return;
  }
  if (!std::exchange(pinging_, true)) {
    stream_->async_ping({}, [self = shared_from_this()](ErrorCode) { self->pinging_ = false; });
  }
  // Counted from the ping, so that a loop that was held up doesn't blame the peer.
  silence_timer_ = loop().at(now + patience_ms, [this, pinged_at = now] {
    if (heard_at_ < pinged_at) {
      wire_->drop();
    } else {
      check_silence();
    }
  });
}

void WebSocket::stop_taking_messages() {
  if (std::exchange(closing_, true)) return;
  open_ = false;
  silence_timer_.reset();
  wire_->drop_after(limits_.handshake_ms);
}

void WebSocket::report_close() {
  stop_taking_messages();
  const auto handler = std::exchange(handler_, {}).lock();
  if (!handler) return;
  if (stream_->reason()) peer_close_code_ = stream_->reason().code;
  call_handler([&] { handler->on_close(peer_close_code_); });
}

}  // namespace fairdelve::net::detail
