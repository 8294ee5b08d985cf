#pragma once

#include <map>
#include <optional>

#include "server/store/lease.hpp"
#include "server/store/node_tables.hpp"
#include "tests/simulation/deployment.hpp"

namespace fairdelve::simulation {

/// What the nodes of a cluster share. Games, players and the log are in the sandbox's real tables. Leases,
/// owners and notices are kept here, by the same rules as PostgreSQL's schema keeps them.
class ClusterDatabase {
 public:
  ClusterDatabase(server::Sandbox& sandbox, const Setting& setting) : sandbox_(sandbox), setting_(setting) {}

  server::Tables& tables() { return sandbox_.tables(); }

  std::int64_t insert_lease(const std::string& url, base::Millis span_ms);
  std::vector<server::LeaseRow> leases() const;
  bool has_expired(std::int64_t epoch) const;
  void mark_draining(std::int64_t epoch);
  void delete_lease(std::int64_t epoch);

  /// Throws StoreError(kLeaseIsLost) unless the fence holds.
  void renew(const server::Fence& fence, base::Millis span_ms);
  /// The players whom this batch would seat, though they have a game on another node.
  std::vector<std::string> seated_elsewhere(std::int64_t epoch, const server::Batch& batch);
  void commit(std::int64_t epoch, server::Batch batch);
  void note_refusal(std::int64_t epoch, const server::Batch& batch);

  std::optional<server::Node> owner_of(const std::string& game_id) const;
  std::vector<std::string> games_of(std::int64_t epoch) const;
  std::vector<server::StoredGame> adopt(std::int64_t epoch, int most);
  /// The adopter has heard that it has this game.
  void note_resumed(const std::string& game_id);

  void notify(const std::vector<std::string>& notices);
  std::vector<std::string> take_notices(std::int64_t epoch);

 private:
  struct LeaseEntry {
    server::Node node;
    base::Millis expires_at = 0;
    base::Millis renewed_at = 0;
    std::int64_t commits = 0;
    std::string served;
    std::vector<std::string> notices;
  };
  struct GameEntry {
    std::optional<std::int64_t> epoch;
    std::optional<std::string> served;
    std::optional<base::Millis> unserved_since;  ///< For the referee.
  };

  server::Sandbox& sandbox_;
  Setting setting_;
  std::int64_t last_epoch_ = 0;
  std::map<std::int64_t, LeaseEntry> leases_;
  std::map<std::string, GameEntry, std::less<>> games_;
};

}  // namespace fairdelve::simulation
