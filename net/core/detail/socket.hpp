#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <boost/asio/buffer.hpp>

#include "base/descriptor.hpp"
#include "net/core/detail/completion.hpp"
#include "net/core/detail/poller.hpp"

namespace fairdelve::net::detail {

/// A connected socket, for use on its loop only. It reads only once there is something to read. It takes
/// every write whole and at once, and keeps what the kernel has no room for. While its poller is busy, writes
/// go through the loop's Outbox. No handler runs inside a call to it.
class Socket final : private Watcher, private Outbox::Sender {
 public:
  explicit Socket(EventLoop& loop);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() override;

  void open(base::Descriptor connected);
  /// Waiting operations fail, and bytes that the kernel has no room for are lost. From then on, any thread
  /// may destroy it.
  void close();
  /// It begins as `prompt`.
  void be_served(Poller::Manner manner);

  using Watcher::footprint;

  /// One at a time.
  void read(asio::mutable_buffer space, Completion done);

  /// Nothing here limits what is kept, so a caller that finds `has_unsent` waits for `when_sent`.
  std::size_t write_some(asio::const_buffer bytes, ErrorCode& error);
  bool has_unsent() const { return unsent_ != nullptr; }
  /// Calls it once the kernel has taken all that was written.
  void when_sent(Completion done);
  /// Ends the stream after what was written.
  void stop_sending();

  // What else Asio's TLS asks of a stream.

  using executor_type = IoExecutor;
  using lowest_layer_type = Socket;
  executor_type get_executor() const { return pollers_.get_io_context().get_executor(); }
  Socket& lowest_layer() { return *this; }

  template <class Handler>
  void async_read_some(asio::mutable_buffer space, Handler&& handler) {
    read(space, Completion(std::forward<Handler>(handler)));
  }

  template <class Handler>
  void async_write_some(asio::const_buffer bytes, Handler&& handler) {
    ErrorCode error;
    const std::size_t size = write_some(bytes, error);
    post(Completion(std::forward<Handler>(handler)), error, size);
  }

  /// A TLS write would read only in a second handshake, which is never allowed.
  static std::size_t read_some(asio::mutable_buffer /*space*/, ErrorCode& error) {
    error = asio::error::operation_not_supported;
    return 0;
  }

 private:
  struct Unsent {
    std::string bytes;
    std::size_t sent = 0;
    std::vector<Completion> waiting;
    bool ends_stream = false;
  };

  void on_ready(std::uint32_t events) override;
  Ring::Transfer waiting_read() override;
  void note_read_ahead(std::size_t count) override { read_ahead_ = static_cast<int>(count); }
  void abandon() override;
  void send_from_outbox(asio::const_buffer bytes) override;
  void empty_outbox();

  void receive(std::uint32_t events);
  std::size_t send(asio::const_buffer bytes, ErrorCode& error);
  ErrorCode send_or_keep(asio::const_buffer bytes);
  void send_unsent();
  void release_unsent(ErrorCode error);

  std::uint32_t awaited_events() const;
  void watch(std::uint32_t events);
  void watch_anew();
  void stop_watching();
  void post(Completion done, ErrorCode error, std::size_t size = 0) const;

  Pollers& pollers_;
  base::Descriptor descriptor_;
  /// EPOLLIN stays in it between two reads, until an event finds nobody reading.
  std::uint32_t watched_events_ = 0;
  Poller::Manner manner_ = Poller::Manner::prompt;
  bool is_in_outbox_ = false;
  int read_ahead_ = 0;  ///< Bytes that are in the space already, until their event is served.
  asio::mutable_buffer space_;
  Completion reader_;
  std::unique_ptr<Unsent> unsent_;
};

}  // namespace fairdelve::net::detail
