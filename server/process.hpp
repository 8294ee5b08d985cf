#pragma once

#include <memory>
#include <string>

#include <spdlog/fwd.h>

/// What concerns the server's process as a whole.
namespace fairdelve::server {

/// Sets signals, file permissions and limits. Before any thread starts, since threads inherit them.
void prepare_process();
/// Returns once SIGTERM or SIGINT has come, also if that was earlier.
void wait_for_stop_signal();

/// Logs to standard error from a thread of its own, so that a slow reader holds up no player.
class Log {
 public:
  explicit Log(const std::string& level);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  /// Writes what is still queued.
  ~Log();

 private:
  std::shared_ptr<spdlog::logger> logger_;  ///< Outlives the thread that writes through it.
};

}  // namespace fairdelve::server
