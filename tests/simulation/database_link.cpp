#include "tests/simulation/database_link.hpp"

namespace fairdelve::simulation {

std::vector<std::size_t> DatabaseLink::commit(std::span<const server::Batch> batches) try {
  std::vector<std::size_t> left_out;
  lease_.commit(!batches.empty(), [&](const server::Fence& fence) {
    reach().renew(fence, lease_.span_ms());
    for (std::size_t i = 0; i < batches.size(); ++i) {
      const std::vector<std::string> busy = shared_.seated_elsewhere(fence.epoch, batches[i]);
      for (const std::string& player_id : busy) on_seated_elsewhere(player_id);
      const bool is_taken = busy.empty() && !spends_a_used_bet(shared_.tables(), batches[i]);
      is_taken ? shared_.commit(fence.epoch, batches[i]) : left_out.push_back(i);
    }
    if (!batches.empty()) lose_answer_if_due();
  });
  return left_out;
} catch (const server::StoreError& failure) {
  if (failure.what() != server::kLeaseIsLost &&
      dynamic_cast<const server::StagedFailure*>(&failure) == nullptr) {
    throw;
  }
  for (const server::Batch& batch : batches) shared_.note_refusal(lease_.epoch(), batch);
  throw server::StagedFailure(failure.what());
}

bool DatabaseLink::end_lease(const server::LeaseRow& lease) {
  if (!reach().has_expired(lease.node.epoch)) return false;
  shared_.delete_lease(lease.node.epoch);
  return true;
}

std::vector<server::StoredGame> DatabaseLink::adopt(const std::vector<std::string>& /*passed_over*/,
                                                    int most) {
  std::vector<server::StoredGame> games = reach().adopt(lease_.epoch(), most);
  if (games.empty()) return games;
  if (loses_next_answer) lease_.lose();
  lose_answer_if_due();
  for (const server::StoredGame& game : games) shared_.note_resumed(game.started.game_id);
  return games;
}

// All nodes have the same keys and release, so one that can't play an orphan is at fault. It is left to be
// found as a game with no result.
void DatabaseLink::hand_back(const std::vector<std::string>& /*game_ids*/) {}

ClusterDatabase& DatabaseLink::reach() const {
  if (is_cut) throw server::StagedFailure("the database can't be reached");
  return shared_;
}

void DatabaseLink::lose_answer_if_due() {
  if (std::exchange(loses_next_answer, false)) throw server::StagedFailure("the database's answer was lost");
}

}  // namespace fairdelve::simulation
