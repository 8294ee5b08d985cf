#pragma once

#include <optional>
#include <string>

#include "tools/lab/balance/balance.hpp"

namespace fairdelve::lab {

struct BalanceRequest {
  Sampling sampling{.seeds = {"balance", 10'000}};
  bool all = false;
  std::optional<std::string> tuned_folder;
  bool json = false;
  std::optional<std::string> html_file;
};

/// `rules` are those of `environment`. Throws InputError for a file that can't be made or used.
void print_balance(const BalanceRequest& request, const game::SharedRules& rules,
                   const config::Environment& environment);

}  // namespace fairdelve::lab
