#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lab/balance/figures.hpp"

namespace fairdelve::lab {

/// One figure of each player, against one setting.
struct Plot {
  std::string title;
  std::string_view x_title;
  std::vector<int> xs;  ///< Two or more, rising.
  std::array<std::vector<Estimate>, kPlayers.size()> lines;
  double top = 1;
  bool is_share = false;  ///< Otherwise a multiplier, and the stake is marked.
};

/// A `<figure>`, with each interval as a band.
std::string figure_of(const Plot& plot);

}  // namespace fairdelve::lab
