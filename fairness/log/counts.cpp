#include "fairness/log/counts.hpp"

#include <algorithm>
#include <cmath>

#include "fairness/committed_run.hpp"
#include "fairness/deadline.hpp"
#include "game/core/dice.hpp"

namespace fairdelve::fairness {
namespace {

/// Under fair dice each decile is equally likely, whatever the block time. A wait is a whole number of draws,
/// so a further draw places it within its own share of the distribution.
int decile_of_wait(int block_time_ms, std::string_view master_seed) {
  constexpr std::uint32_t kFineness = 1'000'000;
  const double chance = static_cast<double>(kBlockDrawMs) / block_time_ms;
  const base::Millis misses = (simulated_block_wait(block_time_ms, master_seed) / kBlockDrawMs) - 1;
  const double within = static_cast<double>(game::Dice(master_seed, "decile").below(kFineness)) / kFineness;
  const double quantile = 1 - (std::pow(1 - chance, misses) * (1 - (chance * within)));
  return std::clamp(static_cast<int>(quantile * kDeciles), 0, kDeciles - 1);
}

void count_safe_time(Counts& counts, const std::string& rule_set, const Result& result) {
  if (result.safe_ms > 0) {
    counts[counted_as::kSafeGames + rule_set] = 1;
    counts[counted_as::kSafeMs + rule_set] = result.safe_ms;
  }
  if (result.reason == void_reasons::kServerDown || result.reason == void_reasons::kStoreUnavailable) {
    counts[counted_as::kOutageVoids + rule_set] = 1;
  }
}

}  // namespace

Counts counts_of(const std::vector<Leaf>& terms, const base::JsonField& rules,
                 const std::optional<base::JsonField>& game_proof_body, const Result& result) {
  const std::string& rule_set = terms.back().hash;
  Counts counts{{counted_as::kKey + terms.front().key, 1}, {counted_as::kGames + rule_set, 1}};
  if (!result.reason.empty()) {
    ++counts[(game_proof_body ? counted_as::kVoid : counted_as::kCancelled) + result.reason];
  } else {
    for (const SeatResult& seat : result.seats) {
      ++counts[counted_as::kOutcome + seat.outcome];
      ++counts[counted_as::kSeats + rule_set];
      counts[counted_as::kReturned + rule_set] += seat.multiplier_milli;
    }
  }
  if (game_proof_body && (rules.find("escapeRiseMilli") || rules.find("treasureRiseMilli"))) {
    count_safe_time(counts, rule_set, result);
  }
  if (const auto delay = rules.find("exitDelayMs"); delay && result.exit_at && result.reason.empty()) {
    counts[counted_as::kExitsLost] = 1;
    if (is_overturned_late(result.ended_at - *result.exit_at, delay->integer())) {
      counts[counted_as::kExitsLostLate] = 1;
    }
  }
  if (game_proof_body && rules["blockSource"].text() == "simulated") {
    const std::string master_seed =
        master_seed_of(result.server_seed, read_game_proof(*game_proof_body).seats);
    const int decile =
        decile_of_wait(rules["blockTimeMs"].small_integer(kBlockDrawMs, INT32_MAX), master_seed);
    ++counts[counted_as::kDeadline + std::to_string(decile)];
  }
  return counts;
}

void add_to(Counts& sums, const Counts& more) {
  for (const auto& [name, count] : more) sums[name] += count;
}

}  // namespace fairdelve::fairness
