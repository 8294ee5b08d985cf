#pragma once

#include <atomic>
#include <mutex>

#include "server/cluster/membership.hpp"
#include "server/lobby/lobby.hpp"
#include "server/session/placement.hpp"
#include "server/store/lease.hpp"
#include "server/store/node_tables.hpp"

namespace fairdelve::server {

/// This node's part in its cluster, for the life of one lease. Five times a second it makes a round: it
/// watches the other nodes' leases, adopts their orphans, and passes notices. Any thread may call it.
class Cluster final : public Placement {
 public:
  struct Parts {
    Lease& lease;
    NodeTables& tables;
    net::Executor& executor;  ///< Its clock, and where the rounds wait for the tables.
    Registry& registry;
    Launcher& launcher;
    Lobby& lobby;
    Outages& relay_outages;  ///< Gets the times in which another node was silent.
  };

  /// The lease must have been taken, under that address. Throws StoreError.
  Cluster(Parts parts, std::string url);

  /// Makes the rounds from now on. The executor must have stopped before this is destroyed.
  void start();
  /// From now on it gets no queue and no orphan.
  void drain() { is_draining_ = true; }
  /// Once the executor and the store have stopped. Its games are then adopted at once.
  void give_up_lease();

  const Membership& members() const { return members_; }
  const Node& self() const { return self_; }

  bool has_other_nodes() const override { return true; }
  std::int64_t epoch() const override { return self_.epoch; }
  bool is_sure_of_its_games() const override { return parts_.lease.is_safe(); }
  Destination of_new_solo_game(const Identity& who) const override;
  Destination of_queue(const std::string& queue_key) const override {
    return at(members_.node_for(queue_key));
  }
  Destination of_live_game(const FoundGame& game) const override;
  void announce_connection(const std::string& player_id, base::Millis connected_at) override;
  void tell_if_free(const std::string& player_id, const std::string& message) override;

 private:
  struct Renewal {
    base::Millis expires_at = 0;
    base::Millis seen_at = 0;
  };

  /// Here, if it is this node or none.
  Destination at(const std::optional<Node>& node) const;
  void post(std::string notice);

  void make_round();
  void watch_leases();
  /// Returns whether it ended any.
  bool end_expired(const std::vector<LeaseRow>& leases);
  void note_members(const std::vector<LeaseRow>& leases, base::Millis read_at);
  void note_renewals(const std::vector<LeaseRow>& leases);
  void hand_over_queues();
  void exchange_notices();
  void take_notice(const base::JsonField& notice);
  void adopt_orphans();
  void hand_back_unplayable();

  const Parts parts_;
  const Node self_;
  Membership members_;
  std::atomic<bool> is_draining_ = false;

  std::mutex mutex_;
  std::vector<std::string> outbox_;

  // On the executor alone.
  std::optional<base::Millis> in_touch_since_;  ///< With the database, and without a break.
  std::map<std::int64_t, Renewal> renewals_;    ///< Each other node's latest.
  std::string audiences_json_ = "{}";
  std::string trouble_;
  /// The games that this node leaves to one with other keys or a newer release.
  std::vector<std::string> unplayable_;
  bool holds_unplayable_ = false;
  std::unique_ptr<net::Timer> timer_;
};

}  // namespace fairdelve::server
