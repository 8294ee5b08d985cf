#pragma once

#include <memory>

#include <spdlog/fwd.h>

#include "config/settings.hpp"

namespace fairdelve::server {

/// Logs to standard error from a thread of its own, so that a slow reader holds up no player.
class Log {
 public:
  explicit Log(const config::ServerSettings& settings);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  /// Writes what is still queued.
  ~Log();

 private:
  std::shared_ptr<spdlog::logger> logger_;  ///< Outlives the thread that writes through it.
};

}  // namespace fairdelve::server
