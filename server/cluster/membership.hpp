#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "server/store/questions.hpp"

namespace fairdelve::server {

/// The nodes that hold a lease, as last read from the database. Any thread may call it.
class Membership {
 public:
  /// `read_at` is from before the database was asked. Returns whether anything has changed.
  bool update(std::vector<Node> nodes, base::Millis read_at);

  std::size_t size() const;
  /// Null if it isn't there, or is draining.
  std::optional<Node> serving(std::int64_t epoch) const;
  /// Whether it has left since `there_at`, when it was known to be there.
  bool has_left(std::int64_t epoch, base::Millis there_at) const;
  /// The same on every node, and it changes only if that node leaves or a new one takes the key.
  std::optional<Node> node_for(std::string_view key) const;

 private:
  mutable std::mutex mutex_;
  std::vector<Node> nodes_;
  base::Millis read_at_ = 0;
};

}  // namespace fairdelve::server
