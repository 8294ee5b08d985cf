#include "net/http/listener.hpp"

#include <chrono>
#include <future>

#include <boost/asio/steady_timer.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "net/http/detail/http_server.hpp"
#include "net/http/detail/site.hpp"

namespace fairdelve::net {
namespace detail {
namespace {

constexpr int kListenBacklog = 65'535;  // The kernel lowers it to its own limit.
constexpr std::chrono::milliseconds kAcceptRetryDelay{50};
constexpr base::Millis kComplaintIntervalMs = 60'000;

Tcp::endpoint endpoint_of(const ListenerOptions& options) {
  if (base::to_lower(options.address) == "localhost") return {asio::ip::address_v4::loopback(), options.port};
  ErrorCode error;
  const asio::ip::address address = asio::ip::make_address(options.address, error);
  if (error) {
    throw ListenError(ListenError::Fault::address,
                      base::quote(options.address) + " is not an IPv4 or IPv6 address, or localhost");
  }
  return {address, options.port};
}

/// The listening socket, which lives on the site's first loop.
class Door {
 public:
  explicit Door(std::shared_ptr<Site> site)
      : site_(std::move(site)), acceptor_(loop().context().get_executor()), retry_(loop().context()) {
    const Tcp::endpoint wanted = endpoint_of(site_->options());
    try {
      acceptor_.open(wanted.protocol());
      acceptor_.set_option(asio::socket_base::reuse_address(true));
      acceptor_.bind(wanted);
      acceptor_.listen(kListenBacklog);
      endpoint_ = acceptor_.local_endpoint();
    } catch (const boost::system::system_error& failure) {
      const ErrorCode error = failure.code();
      const bool is_port = error == asio::error::address_in_use || error == asio::error::access_denied;
      throw ListenError(is_port ? ListenError::Fault::port : ListenError::Fault::address,
                        fmt::format("can't listen on {}: {}",
                                    authority(wanted.address().to_string(), wanted.port()), error.message()));
    }
  }

  EventLoop& loop() const { return site_->loop(0); }
  const Tcp::endpoint& endpoint() const { return endpoint_; }

  static Coroutine<> accept_all(std::shared_ptr<Door> door) {
    for (;;) {
      auto [error, socket] = co_await door->acceptor_.async_accept(kAwait);
      if (!door->acceptor_.is_open()) co_return;
      if (!error) {
        door->hand_over(base::Descriptor(socket.release(error)));
        continue;
      }
      // Out of descriptors or memory, the next attempt would fail at once too.
      door->complain(error);
      door->retry_.expires_after(kAcceptRetryDelay);
      co_await door->retry_.async_wait(kAwait);
    }
  }

  void close() {
    ErrorCode ignored;
    acceptor_.close(ignored);
    retry_.cancel();
  }

 private:
  void hand_over(base::Descriptor accepted) {
    if (site_->is_swamped()) {
      site_->options().on_refusal(refusals::kConnections);
      return;
    }
    const std::size_t lane = next_lane_++ % site_->lane_count();
    auto visit = std::make_shared<Visit>(site_, lane, std::move(accepted));
    site_->loop(lane).post([visit = std::move(visit)] {
      if (visit->begin()) spawn(visit->wire()->loop(), serve(visit));
    });
  }

  void complain(ErrorCode error) {
    if (loop().now() < quiet_until_) return;
    quiet_until_ = loop().now() + kComplaintIntervalMs;
    site_->options().on_trouble("can't accept connections for now: " + error.message());
  }

  std::shared_ptr<Site> site_;
  asio::basic_socket_acceptor<Tcp, IoExecutor> acceptor_;
  asio::steady_timer retry_;
  Tcp::endpoint endpoint_;
  std::size_t next_lane_ = 0;
  base::Millis quiet_until_ = 0;
};

/// Returns once the port is free and no connection can come in any more.
void close_from_outside(std::shared_ptr<Door> door) {
  EventLoop& loop = door->loop();
  if (loop.is_stopped()) {
    door->close();
    return;
  }
  const auto closed = std::make_shared<std::promise<void>>();
  const std::future<void> done = closed->get_future();
  loop.post([door = std::move(door), closed] {
    door->close();
    closed->set_value();
  });
  done.wait_for(std::chrono::milliseconds(kStuckLoopMs));
}

}  // namespace
}  // namespace detail

struct Listener::State {
  std::shared_ptr<detail::Site> site;
  std::shared_ptr<detail::Door> door;  ///< Null once stopped.
  detail::Tcp::endpoint endpoint;
};

Listener::Listener(const std::vector<EventLoop*>& loops, ListenerOptions options)
    : state_(std::make_unique<State>()) {
  base::expect(!loops.empty(), "a listener needs a loop");
  state_->site = std::make_shared<detail::Site>(loops, std::move(options));
  state_->door = std::make_shared<detail::Door>(state_->site);
  state_->endpoint = state_->door->endpoint();
}

Listener::~Listener() {
  stop(0);
}

void Listener::start() {
  base::expect(state_->door != nullptr, "a stopped listener can't start");
  detail::spawn(state_->door->loop(), detail::Door::accept_all(state_->door));
}

void Listener::stop(base::Millis patience_ms) {
  if (!state_->door) return;
  detail::close_from_outside(std::move(state_->door));
  state_->site->stop(patience_ms);
}

std::uint16_t Listener::port() const {
  return state_->endpoint.port();
}

std::string Listener::url() const {
  return fmt::format("{}://{}", state_->site->options().tls ? "https" : "http",
                     authority(state_->endpoint.address().to_string(), port()));
}

std::size_t Listener::connection_count() const {
  return state_->site->admitted_count();
}

bool Listener::has_io_uring() const {
  return state_->site->has_io_uring();
}

}  // namespace fairdelve::net
