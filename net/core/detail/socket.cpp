#include "net/core/detail/socket.hpp"

#include <cerrno>

#include <boost/asio/post.hpp>
#include <sys/socket.h>

namespace fairdelve::net::detail {
namespace {

constexpr std::uint32_t kReadable = EPOLLIN | EPOLLPRI | EPOLLRDHUP;
constexpr std::uint32_t kWritable = EPOLLOUT;
/// Only a read or a write tells what went wrong.
constexpr std::uint32_t kBroken = EPOLLERR | EPOLLHUP;
/// A read stops short of the end of the stream, or of urgent data, and no further event would come for them.
constexpr std::uint32_t kEndsAReadEarly = EPOLLPRI | EPOLLRDHUP | kBroken;

/// Why the last system call failed, or nothing if it only has to be tried again later.
ErrorCode lasting_error() {
  return errno == EAGAIN || errno == EINTR ? ErrorCode() : ErrorCode(errno, boost::system::system_category());
}

}  // namespace

Socket::Socket(EventLoop& loop) : pollers_(Pollers::of(loop)) {}

Socket::~Socket() {
  empty_outbox();
  stop_watching();
}

void Socket::open(base::Descriptor connected) {
  descriptor_ = std::move(connected);
  if (!is_linked()) pollers_.enlist(*this);
}

void Socket::close() {
  empty_outbox();
  stop_watching();
  // The list is the loop's, and a connection's last owner may be a game on another thread.
  unlink();
  descriptor_ = base::Descriptor();
  read_ahead_ = 0;
  if (reader_) post(std::move(reader_), asio::error::operation_aborted);
  if (unsent_) release_unsent(asio::error::operation_aborted);
}

void Socket::be_served(Poller::Manner manner) {
  // Changing pollers would lose the event.
  if (manner == manner_ || read_ahead_ > 0) return;
  stop_watching();
  manner_ = manner;
  watch(awaited_events());
}

void Socket::read(asio::mutable_buffer space, Completion done) {
  if (space.size() == 0) {
    post(std::move(done), {});
  } else if (!descriptor_.is_open()) {
    post(std::move(done), asio::error::bad_descriptor);
  } else if (reader_) {
    post(std::move(done), asio::error::already_started);
  } else {
    space_ = space;
    reader_ = std::move(done);
    watch(watched_events_ | kReadable);
  }
}

std::size_t Socket::write_some(asio::const_buffer bytes, ErrorCode& error) {
  error = {};
  if (is_in_outbox_ || (!unsent_ && descriptor_.is_open() && pollers_.poller(manner_).is_busy())) {
    const bool is_first = !std::exchange(is_in_outbox_, true);
    pollers_.outbox().add(*this, is_first ? descriptor_.number() : -1, bytes);
  } else {
    error = send_or_keep(bytes);
  }
  return error ? 0 : bytes.size();
}

void Socket::when_sent(Completion done) {
  empty_outbox();
  if (unsent_) {
    unsent_->waiting.push_back(std::move(done));
  } else {
    post(std::move(done), descriptor_.is_open() ? ErrorCode() : asio::error::bad_descriptor);
  }
}

void Socket::stop_sending() {
  empty_outbox();
  if (unsent_) {
    unsent_->ends_stream = true;
  } else if (descriptor_.is_open()) {
    ::shutdown(descriptor_.number(), SHUT_WR);
  }
}

void Socket::on_ready(std::uint32_t events) {
  if (unsent_ && (events & (kWritable | kBroken)) != 0) send_unsent();
  watch(awaited_events());
  // Last, since the reader may destroy this socket.
  if (reader_ && (events & (kReadable | kBroken)) != 0) receive(events);
}

Ring::Transfer Socket::waiting_read() {
  return reader_ ? Ring::Transfer{descriptor_.number(), space_} : Ring::Transfer{};
}

void Socket::abandon() {
  const Completion reader = std::move(reader_);
  const std::unique_ptr<Unsent> unsent = std::move(unsent_);
}

// The reader will hear of a failure.
void Socket::send_from_outbox(asio::const_buffer bytes) {
  is_in_outbox_ = false;
  if (bytes.size() > 0) static_cast<void>(send_or_keep(bytes));
}

void Socket::empty_outbox() {
  if (is_in_outbox_) pollers_.outbox().send_all();
}

void Socket::receive(std::uint32_t events) {
  const ssize_t count = read_ahead_ > 0
                            ? std::exchange(read_ahead_, 0)
                            : ::recv(descriptor_.number(), space_.data(), space_.size(), MSG_DONTWAIT);
  if (count > 0) {
    // Otherwise it has taken all there was.
    if ((events & kEndsAReadEarly) != 0 || std::cmp_equal(count, space_.size())) watch_anew();
    reader_({}, count);
  } else if (const ErrorCode error = count == 0 ? asio::error::eof : lasting_error()) {
    watch_anew();  // Each further read must hear of the end too.
    reader_(error, 0);
  }
}

std::size_t Socket::send(asio::const_buffer bytes, ErrorCode& error) {
  const ssize_t count = ::send(descriptor_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count >= 0) return count;
  error = lasting_error();
  // Its writer may no longer be waiting, and must not go on after a hole.
  if (error) ::shutdown(descriptor_.number(), SHUT_RDWR);
  return 0;
}

ErrorCode Socket::send_or_keep(asio::const_buffer bytes) {
  ErrorCode error;
  const asio::const_buffer rest = unsent_ ? bytes : bytes + send(bytes, error);
  if (!error && rest.size() > 0) {
    if (!unsent_) unsent_ = std::make_unique<Unsent>();
    unsent_->bytes.append(static_cast<const char*>(rest.data()), rest.size());
    watch(watched_events_ | kWritable);
  }
  return error;
}

void Socket::send_unsent() {
  ErrorCode error;
  unsent_->sent += send(asio::buffer(unsent_->bytes) + unsent_->sent, error);
  if (!error && unsent_->sent < unsent_->bytes.size()) return;
  const bool ends_stream = unsent_->ends_stream;
  release_unsent(error);
  if (ends_stream) stop_sending();
}

void Socket::release_unsent(ErrorCode error) {
  const std::unique_ptr<Unsent> unsent = std::move(unsent_);
  for (Completion& done : unsent->waiting) post(std::move(done), error);
}

std::uint32_t Socket::awaited_events() const {
  return (reader_ ? kReadable : 0) | (unsent_ ? kWritable : 0);
}

void Socket::watch(std::uint32_t events) {
  if (events == watched_events_) return;
  if (pollers_.poller(manner_).watch(descriptor_.number(), *this, watched_events_, events)) {
    watched_events_ = events;
  } else {
    close();
  }
}

// Changing an entry takes no memory, so the system has no cause to refuse.
void Socket::watch_anew() {
  pollers_.poller(manner_).watch(descriptor_.number(), *this, watched_events_, watched_events_);
}

// Closing the descriptor isn't enough, since a child process may hold a copy of it.
void Socket::stop_watching() {
  if (watched_events_ == 0) return;
  pollers_.poller(manner_).watch(descriptor_.number(), *this, std::exchange(watched_events_, 0), 0);
}

void Socket::post(Completion done, ErrorCode error, std::size_t size) const {
  asio::post(get_executor(), [done = std::move(done), error, size]() mutable { done(error, size); });
}

}  // namespace fairdelve::net::detail
