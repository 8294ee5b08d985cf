#include "tools/bot/tally.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "base/canonical_json.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace fairdelve::bot {
namespace {

constexpr std::array<std::pair<const char*, double>, 5> kPercentiles{
    {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p99.9", 0.999}, {"max", 1}}};

void add_counts(Counts& sum, const Counts& counts) {
  for (const auto& [name, count] : counts) sum[name] += count;
}

std::string counts_text(const Counts& counts) {
  std::string text;
  for (const auto& [name, count] : counts) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, base::printable(name));
  }
  return text.empty() ? "none" : text;
}

std::string counts_json(const Counts& counts) {
  std::string members;
  for (const auto& [name, count] : counts) {
    if (!members.empty()) members += ',';
    base::append_json_string(members, name);
    members += fmt::format(":{}", count);
  }
  return '{' + members + '}';
}

std::string percentiles_text(const Latencies& times) {
  std::string text;
  for (const auto& [name, share] : kPercentiles) {
    text += fmt::format(" {} {:.2f}{}", name, times.percentile_ms(share), share < 1 ? ',' : '\n');
  }
  return text;
}

std::string percentiles_json(const Latencies& times) {
  std::string members;
  for (const auto& [name, share] : kPercentiles) {
    members += fmt::format(R"({}"{}":{:.3f})", members.empty() ? "" : ",", name, times.percentile_ms(share));
  }
  return '{' + members + '}';
}

double moves_per_second(const Tally& tally, double seconds) {
  return static_cast<double>(tally.moves.count()) / seconds;
}

}  // namespace

void Tally::add(const Tally& other) {
  moves.add(other.moves);
  ticks.add(other.ticks);
  add_counts(outcomes, other.outcomes);
  add_counts(refusals, other.refusals);
  add_counts(failures, other.failures);
  reconnections += other.reconnections;
  longest_stall_ms = std::max(longest_stall_ms, other.longest_stall_ms);
}

std::int64_t total_of(const Counts& counts) {
  std::int64_t total = 0;
  for (const auto& entry : counts) total += entry.second;
  return total;
}

std::string summary_text(const Tally& tally, int players, double seconds) {
  std::string text = fmt::format("{} for {:.1f} s\n", base::counted(players, "player"), seconds);
  text += fmt::format("  games       {}\n", counts_text(tally.outcomes));
  text += fmt::format("  moves       {}, or {:.0f} a second\n", tally.moves.count(),
                      moves_per_second(tally, seconds));
  text += "  latency, ms" + percentiles_text(tally.moves);
  if (tally.ticks.count() > 0) text += "  late, ms   " + percentiles_text(tally.ticks);
  if (!tally.refusals.empty()) text += fmt::format("  refusals    {}\n", counts_text(tally.refusals));
  if (tally.reconnections > 0) text += fmt::format("  reconnected {}\n", tally.reconnections);
  if (tally.refusals.contains("rate_limited")) {
    text += "For a load test, start the server with RATE_LIMITS=off.\n";
  }
  return text;
}

std::string summary_json(const Tally& tally, int players, double seconds) {
  return fmt::format(
      R"({{"players":{},"seconds":{:.3f},"games":{},"outcomes":{},"moves":{},)"
      R"("movesPerSecond":{:.1f},"latencyMs":{},"tickLatenessMs":{},"refusals":{},"reconnections":{},)"
      R"("failures":{}}})",
      players, seconds, total_of(tally.outcomes), counts_json(tally.outcomes), tally.moves.count(),
      moves_per_second(tally, seconds), percentiles_json(tally.moves),
      tally.ticks.count() > 0 ? percentiles_json(tally.ticks) : "null", counts_json(tally.refusals),
      tally.reconnections, counts_json(tally.failures));
}

}  // namespace fairdelve::bot
