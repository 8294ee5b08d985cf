#pragma once

#include <atomic>
#include <string>

#include "net/http.hpp"
#include "server/host/host.hpp"
#include "server/http/game_pages.hpp"
#include "server/rate_limit.hpp"

namespace fairdelve::server {

/// Answers HTTP requests. Any thread may call it.
class Routes {
 public:
  /// Proofs are checked on `worker`, so that a long one holds up no player.
  Routes(Host& host, RateLimits& limits, net::Executor& worker)
      : host_(host), limits_(limits), worker_(worker) {}

  void serve(const net::HttpRequest& request, net::Responder answer);

 private:
  net::HttpResponse page_at(const std::string& path) const;
  void serve_game(const net::HttpRequest& request, GamePage page, net::Responder answer);
  void serve_results(const net::HttpRequest& request, const net::Responder& answer);
  /// If it returns true, the caller owes a decrement of `lookups_under_way_`. Otherwise it has answered.
  bool begin_lookup(const net::HttpRequest& request, const net::Responder& answer);

  Host& host_;
  RateLimits& limits_;
  net::Executor& worker_;
  std::atomic<int> lookups_under_way_ = 0;
};

}  // namespace fairdelve::server
