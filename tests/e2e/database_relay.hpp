#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "tests/support/relay.hpp"

namespace fairdelve::server {

/// A relay in front of PostgreSQL.
class DatabaseRelay : public testing::Relay {
 public:
  /// The message by which a client asks for the answers to all that it has sent.
  static constexpr std::string_view kSync{"S\0\0\0\4", 5};

  using Relay::Relay;

  std::string url(const std::string& database = "postgres") const {
    return fmt::format("postgresql://fairdelve@127.0.0.1:{}/{}", port(), database);
  }
};

}  // namespace fairdelve::server
