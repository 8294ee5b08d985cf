#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "net/tls/tls.hpp"

namespace fairdelve::net {

struct Url {
  std::string host;  ///< An IPv6 address comes without its brackets.
  std::uint16_t port = 80;
  std::string target = "/";  ///< The path and the query.
  bool is_secure = false;
  TlsTrust trust;  ///< Who may vouch for a secure host.

  /// `HOST[:PORT]`, without the scheme's own port.
  std::string host_header() const;
  /// `http[s]://HOST[:PORT]`
  std::string origin() const;
  /// The target of `path`, which begins with a slash, below this one's path.
  std::string target_below(std::string_view path) const;
};

/// Reads an `http`, `https`, `ws` or `wss` address. Throws InputError, naming the cause, for anything else.
Url parse_url(std::string_view text, TlsTrust trust = {});

/// `HOST:PORT`, with an IPv6 address in brackets.
std::string authority(std::string_view host, std::uint16_t port);

}  // namespace fairdelve::net
