#pragma once

#include <functional>

#include "server/store/lease.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/tables.hpp"

namespace fairdelve::server {

/// One connection of a node to the store of its cluster. A node commits through one alone.
class PostgresTables final : public Tables {
 public:
  PostgresTables(PostgresOptions options, Lease& lease);

  /// Told of each player who was refused a seat for having one on another node.
  std::function<void(const std::string& player_id)> on_seated_elsewhere = [](const std::string& /*id*/) {};

  /// From now on this is the connection that commits.
  void take_lease(const std::string& node_url);
  // As in NodeTables.
  std::vector<StoredGame> adopt(const std::vector<std::string>& passed_over, int most);
  void hand_back(const std::vector<std::string>& game_ids);
  std::vector<StoredGame> live_games() override;

  /// Each is fenced by the lease, and renews it.
  std::vector<std::size_t> commit(std::span<const Batch> batches) override;
  void probe() override { commit({}); }
  std::optional<base::Millis> longest_silence_ms() const override {
    return is_the_writer_ ? std::optional(lease_.span_ms() / Lease::kRenewalsPerSpan) : std::nullopt;
  }

  /// Enters the games that have ended in the results and on the boards, unless another node is at it.
  void publish_endings();
  bool has_leaves_to_place() const override { return false; }

  std::vector<LiveListing> list_live(const ask::LiveGames& question) override;
  std::vector<std::string> list_rolls() override;
  Postgres& database() override { return database_; }

 protected:
  void await_replication() override;
  void lock_log() override;
  bool lock_bet(const std::string& bet_id) override;
  std::optional<Node> owner_of(const std::string& game_id) override;

 private:
  std::vector<StoredGame> whole_games_in(sql::Rows& rows);
  std::vector<std::size_t> find_double_seats(std::span<const Batch> batches);
  void store_turns(std::span<const Batch> batches);
  void store_sign_of_life(const ServedUntil& served);
  void list_ending(const std::string& game_id, const std::string& proof_json);

  using Tables::apply;
  void apply(const StartedGame& game);
  void apply(const Roll& roll);
  void apply(const PlayedTurn& /*stored with the others*/) {}
  void apply(const SharedResult& result) { note_end(*result); }

  Postgres database_;
  Lease& lease_;
  bool is_the_writer_ = false;
  std::chrono::steady_clock::time_point next_wait_for_standby_at_;
};

}  // namespace fairdelve::server
