#pragma once

#include <memory>

#include <spdlog/fwd.h>

#include "config/settings.hpp"

namespace fairdelve::server {

/// Logs to standard error from a thread of its own, so that a slow reader holds up no player.
class Logging {
 public:
  explicit Logging(const config::ServerSettings& settings);
  Logging(const Logging&) = delete;
  Logging& operator=(const Logging&) = delete;
  /// Writes what is still queued.
  ~Logging();

 private:
  std::shared_ptr<spdlog::logger> logger_;  ///< Outlives the thread that writes through it.
};

}  // namespace fairdelve::server
