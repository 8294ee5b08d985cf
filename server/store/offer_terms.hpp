#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "fairness/log/leaf.hpp"

namespace fairdelve::server {

/// The part of an offer that many games share.
struct OfferTerms {
  base::JsonDocument rules;
  std::string rules_json;
  std::vector<fairness::Leaf> leaves;  ///< The log's entries for its key and its rules.
};

/// Of an offer that this server has signed. It remembers the last few, since the rules are long to read, and
/// its answer is good until this thread asks again.
const OfferTerms& terms_in(const fairness::Statement& offer);

}  // namespace fairdelve::server
