#include "server/store/time_records.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/json.hpp"

namespace fairdelve::server {
namespace {

/// Two processes don't read their clocks at the same instant.
constexpr base::Millis kLeastStepMs = 100;

base::Json json_of(const std::vector<Gap>& gaps) {
  base::Json list = base::Json::array();
  for (const Gap& gap : gaps) {
    list.push_back({{"from", gap.from}, {"until", gap.until}, {"countsFrom", gap.counts_from}});
  }
  return list;
}

std::vector<Gap> gaps_in(const base::JsonField& list) {
  std::vector<Gap> gaps;
  for (const base::JsonField& gap : list.items()) {
    gaps.push_back({gap["from"].integer(), gap["until"].integer(), gap["countsFrom"].integer()});
  }
  return gaps;
}

}  // namespace

std::optional<ServedUntil> ServedUntil::read(std::string_view text) try {
  const base::JsonDocument document(text);
  const base::JsonField record = document.root();
  return ServedUntil{record["time"].integer(),
                     gaps_in(record["gaps"]),
                     gaps_in(record["gapsOfOtherNodes"]),
                     {record["bootId"].integer(), record["bootAt"].integer()}};
} catch (const base::InputError& /*damage*/) {
  return std::nullopt;
}

std::string ServedUntil::text() const {
  const base::Json record{{"time", time},
                          {"gaps", json_of(gaps)},
                          {"gapsOfOtherNodes", json_of(gaps_of_other_nodes)},
                          {"bootId", boot.id},
                          {"bootAt", boot.at}};
  return record.dump();
}

std::optional<base::Millis> ServedUntil::step_until(const base::Boot& now) const {
  if (boot.id == 0 || boot.id != now.id) return std::nullopt;
  const base::Millis step_ms = now.at - boot.at;
  return std::abs(step_ms) < kLeastStepMs ? 0 : step_ms;
}

std::optional<Timesheet> Timesheet::read(std::string_view text) try {
  const base::JsonDocument document(text);
  const base::JsonField record = document.root();
  const std::optional<base::JsonField> relayed = record.find("relayedAt");
  return Timesheet{record["leadMs"].integer(), record["takenUpAt"].integer(),
                   relayed ? std::optional(relayed->integer()) : std::nullopt, gaps_in(record["gaps"])};
} catch (const base::InputError& /*damage*/) {
  return std::nullopt;
}

std::string Timesheet::text() const {
  base::Json record{{"leadMs", lead_ms}, {"takenUpAt", taken_up_at}, {"gaps", json_of(gaps)}};
  if (relayed_at) record["relayedAt"] = *relayed_at;
  return record.dump();
}

}  // namespace fairdelve::server
