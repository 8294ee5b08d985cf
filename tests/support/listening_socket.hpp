#pragma once

#include "tests/support/reserved_port.hpp"

namespace fairdelve::testing {

/// On a free port of 127.0.0.1.
struct ListeningSocket : ReservedPort {
  ListeningSocket() { checked(::listen(socket.number(), SOMAXCONN), "listen"); }
};

}  // namespace fairdelve::testing
