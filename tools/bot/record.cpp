#include "tools/bot/record.hpp"

#include <iterator>

#include <fmt/core.h>

#include "fairness/statement.hpp"

namespace fairdelve::bot {

std::optional<std::string> Record::joined_to(std::string_view proof_json) const {
  std::string joined =
      fmt::format("{},\"record\":[{}\n]}}\n", proof_json.substr(0, proof_json.rfind('}')), entries_);
  if (joined.size() > fairness::kMaxProofBytes) return std::nullopt;
  return joined;
}

void Record::note(base::Millis at, std::string_view direction, std::string_view message) {
  if (entries_.size() > fairness::kMaxProofBytes) return;
  fmt::format_to(std::back_inserter(entries_), "{}\n{{\"at\":{},\"{}\":{}}}", entries_.empty() ? "" : ",", at,
                 direction, message);
}

}  // namespace fairdelve::bot
