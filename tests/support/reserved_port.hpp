#pragma once

#include <cstdint>

#include <netinet/in.h>
#include <sys/socket.h>

#include "base/descriptor.hpp"
#include "tests/support/system_call.hpp"

namespace fairdelve::testing {

/// A port of 127.0.0.1 that the kernel gives to no other test, though its program has yet to start or is
/// down. The socket is bound but doesn't listen, so a server that sets SO_REUSEADDR can still bind the same
/// port.
struct ReservedPort {
  ReservedPort() : socket(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
    const int on = 1;
    checked(::setsockopt(socket.number(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), "setsockopt");
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(::bind(socket.number(), reinterpret_cast<sockaddr*>(&address), size), "bind");
    checked(::getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    port = ntohs(address.sin_port);
  }

  base::Descriptor socket;
  std::uint16_t port = 0;
};

}  // namespace fairdelve::testing
