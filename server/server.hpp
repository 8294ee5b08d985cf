#pragma once

#include <memory>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "net/event_loop.hpp"
#include "net/listener.hpp"
#include "server/data_folder.hpp"
#include "server/host/host.hpp"
#include "server/http/routes.hpp"
#include "server/rate_limit.hpp"
#include "server/store/sqlite_store.hpp"

namespace fairdelve::server {

/// The parts of a running server, put together. It serves from construction to destruction.
class Server {
 public:
  /// Throws InputError, naming the setting that can't be used.
  explicit Server(const config::Settings& settings);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  /// Live games stay in the store, and go on after the next start.
  ~Server();

  std::string url() const { return listener_->url(); }
  const std::string& public_key() const { return host_.info().server_key; }

 private:
  void listen(const config::ServerSettings& settings);

  DataFolder data_;
  std::vector<net::EventLoop> io_loops_;
  std::vector<net::EventLoop> dealers_;
  net::EventLoop report_loop_;
  SqliteStore store_;
  RateLimits limits_;
  Host host_;
  Routes routes_;
  std::unique_ptr<net::Listener> listener_;
};

}  // namespace fairdelve::server
