#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/audit/findings.hpp"

namespace fairdelve::lab {

using game::audit::Example;
using game::audit::Figure;
using game::audit::Sample;
using game::audit::Summary;
using game::audit::Tally;
using game::audit::Value;
using game::audit::Verdict;

/// So that every depth keeps its treasure. Throws OptionError for values that can't work.
game::SharedRules rules_of_one_level(const game::Generator& generator, game::OptionValues values);

/// Which levels an audit deals.
struct AuditPlan {
  game::SharedRules rules;  ///< Of one level.
  std::string seed_prefix;
  int seed_count = 0;
  std::vector<int> depths;
  bool each_seed_takes_all_depths = false;

  std::size_t level_count() const { return seed_count * depths_per_seed(); }
  std::size_t depths_per_seed() const { return each_seed_takes_all_depths ? depths.size() : 1; }
  Sample sample_at(std::size_t index) const;
  std::string master_seed(Sample sample) const;
  std::string level_seed(Sample sample) const;
  game::Deal deal(Sample sample) const;
};

struct Section {
  std::string_view key;
  std::string_view title;
  std::span<const Tally> rows;
};

struct AuditReport {
  AuditPlan plan;
  game::audit::Findings findings;
  /// The only rows that differ between two runs.
  std::vector<Tally> times;

  std::array<Section, 4> sections() const;
};

/// Deals and examines the levels on all cores. A terminal is shown the progress.
AuditReport carry_out(const AuditPlan& plan);

std::string as_table(const AuditReport& report);
std::string as_json(const AuditReport& report);
std::string as_html(const AuditReport& report);

}  // namespace fairdelve::lab
