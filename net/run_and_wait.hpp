#pragma once

#include <future>
#include <memory>

#include "net/executor.hpp"

namespace fairdelve::net {

/// From outside a running executor. Runs the task there, after those already posted, and rethrows what it
/// throws.
inline void run_and_wait(Executor& executor, const Task& task) {
  const auto packaged = std::make_shared<std::packaged_task<void()>>(task);
  std::future<void> done = packaged->get_future();
  executor.post([packaged] { (*packaged)(); });
  done.get();
}

}  // namespace fairdelve::net
