#include "net/core/detail/poller.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <system_error>

#include <boost/asio/post.hpp>

#include "net/core/beat.hpp"

namespace fairdelve::net::detail {
namespace {

/// With fewer events than one in each such gap, a pause would gather too few to save anything.
constexpr std::chrono::milliseconds kBusyGap{1};
/// How long events are counted before the poller decides anew whether it is busy.
constexpr std::chrono::milliseconds kCountingTime{50};
/// With the socket that it is the base of.
constexpr std::size_t kWatcherBytes = sizeof(Watcher) + 192;

}  // namespace

Poller::Poller(asio::io_context& context, Ring& ring, Manner manner)
    : ring_(ring),
      manner_(manner),
      epoll_(::epoll_create1(EPOLL_CLOEXEC)),
      notifier_(context.get_executor()),
      pause_(context) {
  if (!epoll_.is_open()) throw std::system_error(errno, std::system_category(), "epoll_create1");
  await_events();
}

Poller::~Poller() {
  if (notifier_.is_open()) notifier_.release();
}

bool Poller::watch(int descriptor, Watcher& watcher, std::uint32_t old_events, std::uint32_t new_events) {
  epoll_event wanted{.events = new_events | EPOLLET, .data = {.ptr = &watcher}};
  int change = old_events == 0 ? EPOLL_CTL_ADD : EPOLL_CTL_MOD;
  if (new_events == 0) {
    change = EPOLL_CTL_DEL;
    for (epoll_event& event : unserved_) {
      if (event.data.ptr == &watcher) event.data.ptr = nullptr;
    }
  }
  return ::epoll_ctl(epoll_.number(), change, descriptor, &wanted) == 0;
}

void Poller::serve() {
  const std::size_t count =
      std::max(0, ::epoll_wait(epoll_.number(), batch_.data(), static_cast<int>(batch_.size()), 0));
  if (is_busy_ && ring_.is_open()) read_ahead(std::span(batch_).first(count));
  for (unserved_ = std::span(batch_).first(count); !unserved_.empty();) {
    const epoll_event event = unserved_.front();
    unserved_ = unserved_.subspan(1);
    prefetch_ahead();
    if (event.data.ptr != nullptr) static_cast<Watcher*>(event.data.ptr)->on_ready(event.events);
  }
  if (manner_ == Manner::gathering) note_traffic(count);

  if (count == batch_.size()) {
    asio::post(notifier_.get_executor(), [this] { serve(); });
  } else if (is_busy_) {
    pause();
  } else {
    await_events();
  }
}

void Poller::read_ahead(std::span<const epoll_event> events) {
  const auto watcher_of = [](const epoll_event& event) { return static_cast<Watcher*>(event.data.ptr); };
  for (const epoll_event& event : events) base::Footprint::prefetch(watcher_of(event), kWatcherBytes);
  Ring::Transfers reads;
  for (const epoll_event& event : events) {
    reads.push_back(event.events == EPOLLIN ? watcher_of(event)->waiting_read() : Ring::Transfer{});
    __builtin_prefetch(reads.back().bytes.data());
  }
  ring_.receive(reads);
  for (std::size_t i = 0; i < reads.size(); ++i) {
    if (reads[i].done > 0) watcher_of(events[i])->note_read_ahead(reads[i].done);
  }
}

// While one event is served, the next one's footprint is fetched, and the watcher that lists the one after.
void Poller::prefetch_ahead() const {
  const auto watcher_at = [this](std::size_t place) {
    return place < unserved_.size() ? static_cast<const Watcher*>(unserved_[place].data.ptr) : nullptr;
  };
  if (const Watcher* after_next = watcher_at(1)) base::Footprint::prefetch(after_next, kWatcherBytes);
  if (const Watcher* next = watcher_at(0)) next->footprint.prefetch();
}

void Poller::note_traffic(std::size_t events) {
  recent_events_ += events;
  const auto now = std::chrono::steady_clock::now();
  if (now - counted_since_ < kCountingTime) return;
  is_busy_ = now - counted_since_ <= kBusyGap * static_cast<std::int64_t>(recent_events_);
  recent_events_ = 0;
  counted_since_ = now;
}

void Poller::await_events() {
  ErrorCode refusal;
  if (!notifier_.is_open()) notifier_.assign(epoll_.number(), refusal);
  if (refusal) {
    pause();
    return;
  }
  // Each wait arms Asio's set anew, so events that came before it count too.
  notifier_.async_wait(asio::posix::descriptor_base::wait_read, [this](ErrorCode error) {
    if (error != asio::error::operation_aborted) serve();
  });
}

void Poller::pause() {
  if (notifier_.is_open()) notifier_.release();
  pause_.expires_at(beat_after(std::chrono::steady_clock::now()));
  pause_.async_wait([this](ErrorCode aborted) {
    if (!aborted) serve();
  });
}

}  // namespace fairdelve::net::detail
