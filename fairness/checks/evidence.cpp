#include <algorithm>

#include "base/catching.hpp"
#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

bool run_check(Report& report, std::string_view name, const std::function<std::string()>& check) {
  CheckReport outcome{.name = name, .ok = true};
  if (const auto failure = base::failure_of<CheckFailure>([&] { outcome.detail = check(); })) {
    outcome = {.name = name, .detail = failure->what(), .fault = failure->fault()};
  }
  return report.checks.emplace_back(std::move(outcome)).ok;
}

Evidence read_evidence(const base::JsonField& json, Proof proof) {
  Evidence evidence{.proof = std::move(proof)};
  evidence.offer = read_offer(json["offer"]["body"]);
  if (evidence.proof.roster) evidence.roster = read_roster(json["roster"]["body"]);
  if (evidence.proof.game_proof) evidence.promise = read_game_proof(json["gameProof"]["body"]);
  if (evidence.proof.has_result()) evidence.result = read_result(json["result"]["body"]);
  return evidence;
}

std::size_t Evidence::turns() const {
  std::size_t most = 0;
  for (const SeatResult& seat : result.seats) most = std::max(most, seat.moves.size());
  return most;
}

std::vector<std::string> Evidence::player_ids() const {
  std::vector<std::string> ids;
  if (roster) {
    for (const SealedSeat& seat : roster->seats) ids.push_back(seat.player_id);
  } else {
    for (const SeatEntry& seat : promise.seats) ids.push_back(seat.player_id);
  }
  return ids;
}

Replay Evidence::begin_replay() const {
  return {offer.rules, master_seed, promise, moves_in(result),
          [this](int depth) { return levels[depth - 1]; }};
}

std::vector<std::pair<std::string_view, Block>> Evidence::blocks() const {
  std::vector<std::pair<std::string_view, Block>> named;
  if (promise.start_block) named.emplace_back("startBlock", *promise.start_block);
  if (result.grace_block) named.emplace_back("graceBlock", *result.grace_block);
  if (result.end_block) named.emplace_back("endBlock", *result.end_block);
  return named;
}

}  // namespace fairdelve::fairness
