#pragma once

#include <cstdint>

#include <netinet/in.h>
#include <sys/socket.h>

#include "base/descriptor.hpp"
#include "tests/support/system_call.hpp"

namespace fairdelve::testing {

/// On a free port of 127.0.0.1.
struct ListeningSocket {
  ListeningSocket() : socket(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(::bind(socket.number(), reinterpret_cast<sockaddr*>(&address), size), "bind");
    checked(::listen(socket.number(), SOMAXCONN), "listen");
    checked(::getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    port = ntohs(address.sin_port);
  }

  base::Descriptor socket;
  std::uint16_t port = 0;
};

}  // namespace fairdelve::testing
