#pragma once

#include <algorithm>

#include "server/game/outages.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

/// Tells when the server, or for relayed players any other node, couldn't take messages. It only reads what
/// has been noted, and never waits.
class Uptime {
 public:
  Uptime(const Outages& own, const Outages& of_other_nodes, const Store& store)
      : own_(own), of_other_nodes_(of_other_nodes), store_(store) {}

  std::vector<Outage> outages(base::Millis now) const { return own_.list(now); }
  std::vector<Outage> stalls_of_other_nodes(base::Millis now) const { return of_other_nodes_.list(now); }

  ServedUntil served_until(base::Millis now) const {
    return {now, own_.gaps(now), of_other_nodes_.gaps(now), boot()};
  }

  bool is_any_node_stalled(base::Millis now) const {
    return own_.is_stalled(now) || of_other_nodes_.is_stalled(now);
  }

  base::Millis stall_ended_at(bool is_relayed, base::Millis now) const {
    return std::max(own_.stall_ended_at(now), is_relayed ? of_other_nodes_.stall_ended_at(now) : 0);
  }

  bool is_known_up_to(bool is_relayed, base::Millis time) const {
    return own_.are_known_up_to(time) && (!is_relayed || of_other_nodes_.are_known_up_to(time));
  }

  /// It changes whenever an outage has ended.
  int endings() const { return own_.endings() + of_other_nodes_.endings(); }
  /// It changes whenever there is something new to store.
  int news() const { return own_.news() + of_other_nodes_.news(); }

  const base::Boot& boot() const { return own_.boot(); }

  bool is_store_healthy() const { return store_.is_healthy(); }

 private:
  const Outages& own_;
  const Outages& of_other_nodes_;
  const Store& store_;
};

}  // namespace fairdelve::server
