#include "tools/lab/calibrate/search.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "game/rules/common_options.hpp"

namespace fairdelve::lab {
namespace {

constexpr double kOnePoint = 0.01;
/// It stops correcting within this share of the tolerance, so that other seeds will agree too.
constexpr double kGoodEnough = 0.4;
constexpr int kMostConfirmations = 4;
constexpr int kMostDepthsTried = 4;
constexpr int kMostProbes = 12;
/// A probe plays this many times fewer games than a confirmation.
constexpr int kProbeThrift = 10;

/// Rules, by how much they are too hard in the goal's own terms, and how near a confirmation can tell.
struct Candidate {
  game::SharedRules rules;
  double excess = 0;
  double tolerance = 0;

  bool is_within(double tolerances) const { return std::abs(excess) <= tolerances * tolerance; }
  bool is_good() const { return is_within(kGoodEnough); }
};

struct Confirmed : Candidate {
  Sampling sampling;
  std::vector<Run> runs;
};

bool is_nearer(const Candidate& one, const Candidate& other) {
  return std::abs(one.excess) < std::abs(other.excess);
}

/// Probes are cheap and all use the same seeds, so they tell well how two sets of rules differ. A
/// confirmation on fresh seeds then tells by how much the probes are off, and the next probes aim that much
/// aside.
class Search {
 public:
  Search(const Goal& goal, Sampling sampling, std::vector<Lever> levers)
      : goal_(goal), sampling_(std::move(sampling)), levers_(std::move(levers)) {}

  Confirmed at_one_depth(const game::SharedRules& start) {
    const bool may_be_right = probe(start).is_within(2);
    Confirmed latest = confirm(may_be_right ? start : approach(start, levers_, 0).rules);
    Confirmed best = latest;
    for (int round = 1; round < kMostConfirmations && !best.is_good(); ++round) {
      const double bias = latest.excess - probe(latest.rules).excess;
      Candidate next = approach(latest.rules, smooth_levers(), bias);
      if (!next.is_good()) next = std::min(next, approach(latest.rules, levers_, bias), is_nearer);
      if (next.rules->values == latest.rules->values) break;
      latest = confirm(next.rules);
      if (is_nearer(latest, best)) best = latest;
    }
    return best;
  }

  /// The depth moves first, as it leaves the monsters as they were.
  Confirmed at_any_depth(const game::SharedRules& start) {
    const auto at = [&start](int depth) { return rules_changed(*start, {{&game::options::kLevels, depth}}); };
    const game::Option& range = game::options::kLevels;
    std::vector<Candidate> depths;
    for (int depth = range.min; depth <= range.max && (depths.empty() || depths.back().excess < 0); ++depth) {
      depths.push_back(probe(at(depth)));
    }
    std::ranges::sort(depths, {}, [](const Candidate& one) {
      return std::pair(std::abs(one.excess), one.rules->max_depth);
    });
    Confirmed best = at_one_depth(depths.front().rules);
    for (int tried = 1;
         tried < std::min<int>(kMostDepthsTried, static_cast<int>(depths.size())) && !best.is_good();
         ++tried) {
      Confirmed other = at_one_depth(depths[tried].rules);
      if (is_nearer(other, best)) best = std::move(other);
    }
    return best;
  }

 private:
  std::vector<Lever> smooth_levers() const {
    std::vector<Lever> smooth;
    std::ranges::copy_if(levers_, std::back_inserter(smooth), &Lever::is_smooth);
    return smooth;
  }

  Candidate judged(const game::SharedRules& rules, std::span<const Run> runs) const {
    const Estimate figure = goal_.figure_in(
        figures_of(runs, *rules, sampling_.player, sampling_.timing_of(sampling_.player, *rules)));
    const double margin =
        (figure.high - figure.low) / 2 * std::sqrt(static_cast<double>(runs.size()) / sampling_.seeds.count);
    return {rules, goal_.is_return ? goal_.value - figure.value : figure.value - goal_.value,
            std::max(kOnePoint, margin)};
  }

  Candidate probe(const game::SharedRules& rules, double bias = 0) {
    const auto [known, is_new] = probed_.try_emplace(rules->json);
    if (is_new) {
      const Seeds seeds{sampling_.seeds.prefix + "-probe",
                        std::max(kLeastCalibratingRuns, sampling_.seeds.count / kProbeThrift)};
      known->second = judged(rules, play_runs(rules, sampling_.player, seeds));
    }
    return {rules, known->second.excess + bias, known->second.tolerance};
  }

  Confirmed confirm(const game::SharedRules& rules) {
    Sampling fresh = sampling_;
    fresh.seeds.prefix += fmt::format("-check{}", ++confirmations_);
    std::vector<Run> runs = play_runs(rules, fresh.player, fresh.seeds);
    return {judged(rules, runs), std::move(fresh), std::move(runs)};
  }

  /// Pulls the levers together, by false position. Where the figure bends sharply, that creeps up from one
  /// side, so after two guesses on the same side it halves the range instead.
  Candidate approach(const game::SharedRules& start, std::span<const Lever> levers, double bias) {
    Candidate near = probe(start, bias);
    const auto is_settled = [](const Candidate& candidate) { return candidate.is_within(kGoodEnough / 2); };
    if (is_settled(near)) return near;
    const int way = near.excess < 0 ? 1 : -1;
    const auto falls_short = [way](const Candidate& candidate) { return candidate.excess * way < 0; };
    int near_pull = 0;
    int far_pull = game::kMilli;
    Candidate far = probe(pulled(*start, levers, way * far_pull), bias);
    Candidate best = std::min(near, far, is_nearer);
    bool fell_short = false;
    bool is_creeping = false;
    for (int probes = 0;
         probes < kMostProbes && !falls_short(far) && !is_settled(best) && far_pull - near_pull > 1;
         ++probes) {
      const double share = is_creeping ? 0.5 : std::clamp(near.excess / (near.excess - far.excess), 0.1, 0.9);
      const int pull = near_pull + std::max(1, static_cast<int>(share * (far_pull - near_pull)));
      const Candidate guess = probe(pulled(*start, levers, way * pull), bias);
      is_creeping = probes > 0 && falls_short(guess) == fell_short;
      fell_short = falls_short(guess);
      (fell_short ? near : far) = guess;
      (fell_short ? near_pull : far_pull) = pull;
      best = std::min(best, guess, is_nearer);
    }
    return best;
  }

  Goal goal_;
  Sampling sampling_;
  std::vector<Lever> levers_;
  std::map<std::string, Candidate> probed_;  ///< By the rules' JSON.
  int confirmations_ = 0;
};

}  // namespace

Calibration calibrate(const game::SharedRules& start, const Goal& goal, const Sampling& sampling,
                      std::vector<Lever> levers, bool varies_depth) {
  Search search(goal, sampling, std::move(levers));
  Confirmed best = varies_depth ? search.at_any_depth(start) : search.at_one_depth(start);
  const bool costs_the_house = goal.is_return && goal.value < 1 && goal.value - best.excess > 1;
  return {.balance = measure_balance(best.rules, best.sampling, std::move(best.runs)),
          .is_reached = best.is_within(1) && !costs_the_house,
          .tolerance = best.tolerance};
}

}  // namespace fairdelve::lab
