#include "server/server.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "server/host/session.hpp"

namespace fairdelve::server {
namespace {

/// How long a stop waits for clients to answer the close frame.
constexpr base::Millis kClosingPatienceMs = 1000;

template <class Base>
std::vector<Base*> addresses_of(std::vector<net::EventLoop>& loops) {
  std::vector<Base*> addresses;
  addresses.reserve(loops.size());
  for (net::EventLoop& loop : loops) addresses.push_back(&loop);
  return addresses;
}

}  // namespace

Server::Server(const config::Settings& settings)
    : data_(open_data_folder(settings.server)),
      io_loops_(settings.server.io_threads),
      dealers_(settings.server.io_threads),
      store_(std::move(data_.tables)),
      limits_(settings.server.rate_limits),
      host_({.rules = settings.rules,
             .max_games = static_cast<std::size_t>(settings.server.max_games),
             .homes = addresses_of<net::Executor>(io_loops_),
             .dealers = addresses_of<net::Executor>(dealers_)},
            store_, data_.keys),
      routes_(host_, limits_, report_loop_) {
  // The port comes first: a server that can't listen must not judge anyone's deadline.
  listen(settings.server);
  if (!data_.live_games.empty()) spdlog::info("resuming live games: {}", data_.live_games.size());
  host_.resume(std::exchange(data_.live_games, {}));
  listener_->start();
}

Server::~Server() {
  host_.stop();
  listener_->stop(kClosingPatienceMs);
  listener_.reset();

  // Tasks hold games and connections of other loops, so all stop before any task is destroyed.
  std::vector<net::EventLoop*> loops = addresses_of<net::EventLoop>(io_loops_);
  for (net::EventLoop& dealer : dealers_) loops.push_back(&dealer);
  loops.push_back(&report_loop_);
  for (net::EventLoop* loop : loops) loop->stop();
  store_.stop();
  for (net::EventLoop* loop : loops) loop->clear();
}

void Server::listen(const config::ServerSettings& settings) {
  net::ListenerOptions options{.address = settings.bind_address,
                               .port = settings.port,
                               .websocket_path = std::string(net::protocol::kPath)};
  options.limits.max_connections = settings.max_connections;
  options.on_websocket = [this](std::shared_ptr<net::Connection> connection) {
    return std::make_shared<Session>(std::move(connection), host_, limits_);
  };
  options.on_request = [this](const net::HttpRequest& request, net::Responder respond) {
    routes_.serve(request, std::move(respond));
  };
  options.on_trouble = [](const std::string& trouble) { spdlog::warn("{}", trouble); };
  try {
    listener_ = std::make_unique<net::Listener>(addresses_of<net::EventLoop>(io_loops_), std::move(options));
  } catch (const net::ListenError& error) {
    const bool is_port = error.fault() == net::ListenError::Fault::port;
    throw base::InputError(fmt::format("{}: {}", is_port ? "PORT" : "BIND_ADDRESS", error.what()));
  }
}

}  // namespace fairdelve::server
