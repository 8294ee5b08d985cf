#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fairdelve::net {

struct Url {
  std::string host;  ///< An IPv6 address comes without its brackets.
  std::uint16_t port = 80;
  std::string target = "/";  ///< The path and the query.
};

/// Reads an `http://` or `ws://` address. Throws InputError, naming the cause, for anything else.
Url parse_url(std::string_view text);

/// `HOST:PORT`, with an IPv6 address in brackets.
std::string authority(std::string_view host, std::uint16_t port);

}  // namespace fairdelve::net
