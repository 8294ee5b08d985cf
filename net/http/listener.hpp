#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "net/core/addresses.hpp"
#include "net/core/event_loop.hpp"
#include "net/core/limits.hpp"
#include "net/http/http.hpp"
#include "net/http/origins.hpp"
#include "net/tls/tls.hpp"
#include "net/websocket/connection.hpp"

namespace fairdelve::net {

struct ListenerOptions {
  std::string address;     ///< An IPv4 or IPv6 address, or `localhost`.
  std::uint16_t port = 0;  ///< 0 picks a free one.
  std::string websocket_path;
  std::string posts_under;  ///< Paths that begin so take POST too. Empty for none.
  HandlerFactory on_websocket;
  HttpHandler on_request;
  /// Told of trouble that the listener rides out, such as running out of descriptors. Not once per retry.
  /// Also told what a handler threw. Any of the loops may call it.
  std::function<void(const std::string&)> on_trouble;
  ListenerLimits limits;
  /// Any of the loops may call these two.
  RefusalReporter on_refusal;
  /// Asked of each connection that doesn't come from a trusted proxy, before TLS has cost anything.
  std::function<bool(const std::string& address)> may_connect;
  std::shared_ptr<TlsIdentity> tls;  ///< With it, the port speaks TLS alone.
  TrustedProxies proxies;
  /// For `on_trouble`, and for the end of a 429, when another peer sends a proxy's header. Empty for none.
  std::string untrusted_proxy_advice;
  AllowedOrigins origins;
};

/// The address or the port can't be listened on.
class ListenError : public std::runtime_error {
 public:
  enum class Fault : std::uint8_t {
    address,  ///< It is no address, or none of this machine's.
    port,     ///< It is in use, or reserved for the system.
  };

  ListenError(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Serves HTTP and WebSocket on one port, and deals new connections to its loops in turn.
class Listener {
 public:
  /// Binds the port, or throws ListenError. Connections wait until `start`. The loops must outlive this.
  Listener(const std::vector<EventLoop*>& loops, ListenerOptions options);
  ~Listener();

  void start();
  /// From outside the loops. Stops accepting, closes every WebSocket with 1001, and returns when all
  /// connections have ended, dropping those that are left after `patience_ms`. The destructor does the
  /// same without patience.
  void stop(base::Millis patience_ms);

  std::uint16_t port() const;
  /// `http[s]://ADDRESS:PORT`
  std::string url() const;
  std::size_t connection_count() const;
  /// Whether the system granted it at the start. Without it, a busy loop takes more CPU.
  bool has_io_uring() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fairdelve::net
