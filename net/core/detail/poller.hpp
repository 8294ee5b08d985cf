#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/intrusive/list.hpp>
#include <sys/epoll.h>

#include "base/descriptor.hpp"
#include "base/footprint.hpp"
#include "net/core/detail/coroutine.hpp"
#include "net/core/detail/outbox.hpp"
#include "net/core/detail/ring.hpp"

namespace fairdelve::net::detail {

/// What a Poller tells of a descriptor.
class Watcher
    : public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
 public:
  virtual ~Watcher() = default;

  /// Called with epoll's events when there is news of them, and after a call to `watch` if they hold.
  virtual void on_ready(std::uint32_t events) = 0;
  /// Before that, a busy poller does the reads of a whole batch at once, if they are for nothing but bytes.
  virtual Ring::Transfer waiting_read() = 0;
  virtual void note_read_ahead(std::size_t count) = 0;
  /// The loop has ended, so waiting handlers must be destroyed. They may own this watcher.
  virtual void abandon() = 0;

  base::Footprint footprint;  ///< Of its next event.
};

/// An edge-triggered epoll set, served by its loop. With its own set, Asio follows each read with one that
/// fails, and wakes for every event.
class Poller {
 public:
  enum class Manner : bool {
    prompt,
    /// While events are frequent, it serves them in batches, one on each beat.
    gathering,
  };

  Poller(asio::io_context& context, Ring& ring, Manner manner);
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;
  ~Poller();

  /// Changes the events that are watched for. With none, the watcher is told nothing more and may be
  /// destroyed. False if the system refuses.
  bool watch(int descriptor, Watcher& watcher, std::uint32_t old_events, std::uint32_t new_events);
  /// Whether it is serving its events in batches.
  bool is_busy() const { return is_busy_; }

 private:
  void serve();
  void read_ahead(std::span<const epoll_event> events);
  void prefetch_ahead() const;
  void note_traffic(std::size_t events);
  void await_events();
  void pause();

  Ring& ring_;
  Manner manner_;
  base::Descriptor epoll_;
  /// Asio's view of `epoll_`. It is closed during a pause, so that events don't wake the loop.
  asio::posix::basic_stream_descriptor<IoExecutor> notifier_;
  asio::steady_timer pause_;

  std::array<epoll_event, Ring::kMostTransfers> batch_{};
  std::span<epoll_event> unserved_;

  bool is_busy_ = false;
  std::size_t recent_events_ = 0;
  asio::steady_timer::time_point counted_since_;
};

/// A loop's two pollers, its outbox and their ring, made when they are first asked for.
class Pollers final : public asio::io_context::service {
 public:
  static inline asio::io_context::id id;  // NOLINT(bugprone-throwing-static-initialization): it is empty.

  static Pollers& of(EventLoop& loop) { return asio::use_service<Pollers>(loop.context()); }

  explicit Pollers(asio::io_context& context)
      : service(context),
        prompt_(context, ring_, Poller::Manner::prompt),
        gathering_(context, ring_, Poller::Manner::gathering),
        outbox_(context, ring_) {}

  Poller& poller(Poller::Manner manner) { return manner == Poller::Manner::prompt ? prompt_ : gathering_; }
  Ring& ring() { return ring_; }
  Outbox& outbox() { return outbox_; }
  /// The watcher is told if the loop ends before it does.
  void enlist(Watcher& watcher) { watchers_.push_back(watcher); }

 private:
  void shutdown() override {
    outbox_.send_all();
    while (!watchers_.empty()) watchers_.pop_front_and_dispose([](Watcher* watcher) { watcher->abandon(); });
  }

  Ring ring_;
  Poller prompt_;
  Poller gathering_;
  Outbox outbox_;
  boost::intrusive::list<Watcher, boost::intrusive::constant_time_size<false>> watchers_;
};

}  // namespace fairdelve::net::detail
