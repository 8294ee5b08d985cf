#include "tests/simulation/cluster_database.hpp"

#include "base/overloaded.hpp"

namespace fairdelve::simulation {

std::int64_t ClusterDatabase::insert_lease(const std::string& url, base::Millis span_ms) {
  ++last_epoch_;
  leases_[last_epoch_] = {{last_epoch_, url}, sandbox_.now() + span_ms, sandbox_.now()};
  return last_epoch_;
}

std::vector<server::LeaseRow> ClusterDatabase::leases() const {
  std::vector<server::LeaseRow> rows;
  rows.reserve(leases_.size());
  for (const auto& [epoch, lease] : leases_) {
    rows.push_back({lease.node, "", lease.expires_at, has_expired(epoch)});
  }
  return rows;
}

bool ClusterDatabase::has_expired(std::int64_t epoch) const {
  const auto lease = leases_.find(epoch);
  return lease != leases_.end() && lease->second.expires_at < sandbox_.now();
}

void ClusterDatabase::mark_draining(std::int64_t epoch) {
  if (const auto lease = leases_.find(epoch); lease != leases_.end()) lease->second.node.is_draining = true;
}

void ClusterDatabase::delete_lease(std::int64_t epoch) {
  const auto deleted = leases_.extract(epoch);
  if (deleted.empty()) return;
  const LeaseEntry& lease = deleted.mapped();
  for (auto& [id, game] : games_) {
    if (game.epoch != epoch) continue;
    game.epoch.reset();
    game.unserved_since = game.unserved_since.value_or(lease.renewed_at);
    game.served = game.served.value_or(lease.served);
  }
}

void ClusterDatabase::renew(const server::Fence& fence, base::Millis span_ms) {
  const auto found = leases_.find(fence.epoch);
  if (found == leases_.end() && setting_.plant == Plant::fence_ignores_takeover) return;
  if (found == leases_.end() ||
      (found->second.commits != fence.commits_before && setting_.plant != Plant::fence_ignores_lost_answer)) {
    throw server::StoreError(std::string(server::kLeaseIsLost));
  }
  found->second.commits = fence.commits_after;
  found->second.renewed_at = sandbox_.now();
  setting_.referee.note_store_works_for(fence.epoch);
  found->second.expires_at = sandbox_.now() + span_ms;
}

std::vector<std::string> ClusterDatabase::seated_elsewhere(std::int64_t epoch, const server::Batch& batch) {
  std::vector<std::string> players;
  for (const server::Write& write : batch) {
    const auto* seat = std::get_if<server::SeatTaken>(&write);
    if (seat == nullptr) continue;
    const auto last = tables().look_up(server::ask::LastGameOf{seat->player.id});
    if (last.game && !last.game->finished && !last.was_ending_told &&
        games_.at(last.game->game_id).epoch != epoch) {
      players.push_back(seat->player.id);
    }
  }
  return players;
}

void ClusterDatabase::commit(std::int64_t epoch, server::Batch batch) {
  sandbox_.on_commit(batch);
  const auto lease = leases_.find(epoch);
  const base::Overloaded note{
      [&](const server::ServedUntil& served) {
        if (lease != leases_.end()) lease->second.served = served.text();
      },
      [&](const server::TimesheetChanged& changed) {
        if (const auto game = games_.find(changed.game_id); game != games_.end()) game->second.served.reset();
      },
      [&](const server::StartedGame& game) { games_.try_emplace(game.game_id, GameEntry{epoch}); },
      [&](const server::SharedResult& result) { games_.erase(result->game_id); },
      [](const auto& /*other*/) {}};
  for (const server::Write& write : batch) std::visit(note, write);
  if (!batch.empty() && !std::holds_alternative<server::ServedUntil>(batch.front())) {
    tables().commit({&batch, 1});
  }
}

void ClusterDatabase::note_refusal(std::int64_t epoch, const server::Batch& batch) {
  setting_.referee.note_refusal(batch, epoch, games_of(epoch));
}

std::optional<server::Node> ClusterDatabase::owner_of(const std::string& game_id) const {
  const auto lease = leases_.find(games_.at(game_id).epoch.value_or(0));
  return lease == leases_.end() ? std::nullopt : std::optional(lease->second.node);
}

std::vector<std::string> ClusterDatabase::games_of(std::int64_t epoch) const {
  std::vector<std::string> ids;
  for (const auto& [id, game] : games_) {
    if (game.epoch == epoch) ids.push_back(id);
  }
  return ids;
}

std::vector<server::StoredGame> ClusterDatabase::adopt(std::int64_t epoch, int most) {
  std::vector<server::StoredGame> adopted;
  if (std::ranges::all_of(games_, [](const auto& game) { return game.second.epoch.has_value(); })) {
    return adopted;
  }
  if (!leases_.contains(epoch)) throw server::StagedFailure("no game can belong to a lease that is gone");
  for (server::StoredGame& stored : tables().live_games()) {
    GameEntry& game = games_.at(stored.started.game_id);
    if (game.epoch || std::ssize(adopted) == most) continue;
    game.epoch = epoch;
    stored.served = server::ServedUntil::read(game.served.value_or(""));
    adopted.push_back(std::move(stored));
  }
  return adopted;
}

void ClusterDatabase::note_resumed(const std::string& game_id) {
  ++setting_.counts["takeovers"];
  setting_.referee.note_outage_of(game_id,
                                  std::exchange(games_.at(game_id).unserved_since, std::nullopt).value());
}

void ClusterDatabase::notify(const std::vector<std::string>& notices) {
  for (auto& [epoch, lease] : leases_) {
    lease.notices.insert(lease.notices.end(), notices.begin(), notices.end());
  }
}

std::vector<std::string> ClusterDatabase::take_notices(std::int64_t epoch) {
  const auto lease = leases_.find(epoch);
  return lease == leases_.end() ? std::vector<std::string>() : std::exchange(lease->second.notices, {});
}

}  // namespace fairdelve::simulation
