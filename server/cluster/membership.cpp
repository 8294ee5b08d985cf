#include "server/cluster/membership.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/hash.hpp"

namespace fairdelve::server {

bool Membership::update(std::vector<Node> nodes, base::Millis read_at) {
  const std::scoped_lock lock(mutex_);
  read_at_ = read_at;
  return std::exchange(nodes_, std::move(nodes)) != nodes_;
}

std::size_t Membership::size() const {
  const std::scoped_lock lock(mutex_);
  return nodes_.size();
}

std::optional<Node> Membership::serving(std::int64_t epoch) const {
  const std::scoped_lock lock(mutex_);
  const auto node = std::ranges::find(nodes_, epoch, &Node::epoch);
  return node == nodes_.end() || node->is_draining ? std::nullopt : std::optional(*node);
}

bool Membership::has_left(std::int64_t epoch, base::Millis there_at) const {
  const std::scoped_lock lock(mutex_);
  return read_at_ > there_at && std::ranges::find(nodes_, epoch, &Node::epoch) == nodes_.end();
}

// Rendezvous hashing: the key goes to the node with which it has the highest hash.
std::optional<Node> Membership::node_for(std::string_view key) const {
  const std::scoped_lock lock(mutex_);
  std::optional<Node> chosen;
  base::Bytes32 highest{};
  for (const Node& node : nodes_) {
    const base::Bytes32 hash = base::sha256(fmt::format("{} {}", node.epoch, key));
    if (node.is_draining || hash < highest) continue;
    highest = hash;
    chosen = node;
  }
  return chosen;
}

}  // namespace fairdelve::server
