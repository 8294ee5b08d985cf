#pragma once

#include <mutex>
#include <stdexcept>
#include <vector>

#include "tests/support/patience.hpp"

namespace fairdelve::net {

/// What a loop's thread saw, for the test's thread to wait on.
template <class Item>
class Recording {
 public:
  void add(Item item) {
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
  }

  std::vector<Item> items() const {
    const std::scoped_lock lock(mutex_);
    return items_;
  }

  /// All the items, once there are at least `count`.
  std::vector<Item> wait_for(std::size_t count) const {
    if (!testing::eventually([&] { return items().size() >= count; })) {
      throw std::runtime_error("an event never came");
    }
    return items();
  }

  Item first() const { return wait_for(1).front(); }

  void clear() {
    const std::scoped_lock lock(mutex_);
    items_ = std::vector<Item>();
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Item> items_;
};

}  // namespace fairdelve::net
