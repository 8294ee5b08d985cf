#pragma once

#include <cstddef>
#include <functional>

namespace fairdelve::base {

/// The processors that this process may run on.
int core_count();

/// Calls `work(0)` to `work(count - 1)` on all cores. The first exception stops the rest and is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace fairdelve::base
