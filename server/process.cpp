#include "server/process.hpp"

#include <csignal>

#include <pthread.h>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include "net/process_limits.hpp"

namespace fairdelve::server {
namespace {

/// Past it, the oldest lines are dropped.
constexpr std::size_t kMostQueuedLogLines = 2048;

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  return signals;
}

}  // namespace

void prepare_process() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed log pipe or a file size limit is an error to ride out, not a reason to die.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  ::umask(S_IRWXG | S_IRWXO);
  net::raise_descriptor_limit();
}

void wait_for_stop_signal() {
  const sigset_t signals = stop_signals();
  int received = 0;
  sigwait(&signals, &received);
}

Log::Log(const std::string& level) {
  spdlog::init_thread_pool(kMostQueuedLogLines, 1);
  logger_ = spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("fairdelve");
  spdlog::set_default_logger(logger_);
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l: %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(level));
}

Log::~Log() {
  spdlog::shutdown();
}

}  // namespace fairdelve::server
