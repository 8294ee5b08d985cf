#include "tools/bot/record.hpp"

#include <iterator>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"

namespace fairdelve::bot {

std::string Record::joined_to(const fairness::Proof& proof) const {
  std::string joined = proof.json();
  joined.pop_back();
  joined += fmt::format(",\"record\":[{}\n]}}\n", entries_);
  if (joined.size() > fairness::kMaxProofBytes) {
    throw base::InputError(base::too_large(fairness::kMaxProofBytes));
  }
  const base::JsonDocument must_be_readable(joined);
  return joined;
}

void Record::note(base::Millis at, std::string_view direction, std::string_view message) {
  if (entries_.size() > fairness::kMaxProofBytes) return;
  fmt::format_to(std::back_inserter(entries_), "{}\n{{\"at\":{},\"{}\":{}}}", entries_.empty() ? "" : ",", at,
                 direction, message);
}

}  // namespace fairdelve::bot
