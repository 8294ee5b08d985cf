#include "fairness/committed_run.hpp"

#include <fmt/core.h>

#include "fairness/seeds.hpp"

namespace fairdelve::fairness {
namespace {

std::vector<std::string> fingerprints_in(const GameProof& promise) {
  std::vector<std::string> fingerprints;
  fingerprints.reserve(promise.layouts.size());
  for (const LayoutEntry& layout : promise.layouts) fingerprints.push_back(layout.fingerprint);
  return fingerprints;
}

}  // namespace

DealtLevel deal_level(const game::Rules& rules, std::string_view master_seed, int depth) {
  const std::string seed = level_seed(master_seed, depth);
  DealtLevel level{.depth = depth, .deal = game::deal(rules, seed, depth)};
  level.fingerprint = fingerprint(seed, level.deal.floor.level);
  return level;
}

DealtLevel deal_level_again(const game::Rules& rules, std::string_view master_seed, int depth,
                            std::string_view promised) {
  const std::string seed = level_seed(master_seed, depth);
  std::string latest;
  game::Deal deal = game::deal_again(rules, seed, depth, [&](const game::Level& level) {
    latest = fingerprint(seed, level);
    return latest == promised;
  });
  return {depth, std::move(deal), std::move(latest)};
}

std::string master_seed_of(std::string_view server_seed, std::span<const SeatEntry> seats) {
  std::vector<std::string> client_seeds;
  for (const SeatEntry& seat : seats) client_seeds.push_back(seat.client_seed);
  return master_seed(server_seed, client_seeds);
}

LevelMismatch::LevelMismatch(int depth)
    : std::runtime_error(fmt::format("level {} isn't the one that was committed to", depth)) {}

CommittedRun::CommittedRun(game::SharedRules rules, std::string master_seed, const GameProof& promise,
                           DealtLevel first)
    : master_seed_(std::move(master_seed)),
      fingerprints_(fingerprints_in(promise)),
      engine_(std::move(rules), static_cast<int>(promise.seats.size()), checked_floor(std::move(first), 1),
              master_seed_) {}

void CommittedRun::admit(DealtLevel level) {
  engine_.add_floor(checked_floor(std::move(level), deepest_ + 1));
  ++deepest_;
}

std::string_view CommittedRun::fingerprint_of(int depth) const {
  return depth > std::ssize(fingerprints_) ? std::string_view() : fingerprints_[depth - 1];
}

game::Floor CommittedRun::checked_floor(DealtLevel level, int depth) const {
  if (depth > std::ssize(fingerprints_) || level.fingerprint != fingerprints_[depth - 1]) {
    throw LevelMismatch(depth);
  }
  return std::move(level.deal.floor);
}

}  // namespace fairdelve::fairness
