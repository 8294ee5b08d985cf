#include "tools/lab/audit/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "tools/lab/audit/phrases.hpp"

namespace fairdelve::lab {
namespace {

constexpr int kMostBars = 36;
constexpr int kLeastBars = 5;
constexpr int kMostLabels = 7;
// The plot, within a view of 400 by 300.
constexpr double kPlotLeft = 50;
constexpr double kPlotWidth = 334;
constexpr double kPlotTop = 24;
constexpr double kPlotBottom = 276;

struct Bar {
  std::string label;
  std::string range;
  Value steps_from_zero = 0;  ///< Round ones are labelled.
  std::int64_t count = 0;
};

/// Bars of equal width.
struct Axis {
  Value start = 0;
  Value step = 1;
  int bars = 0;
  bool is_exact = false;  ///< Each bar holds a single value, which stands at its middle.

  double position_of(Value value) const {
    const double at = (as_number(value - start) / as_number(step)) + (is_exact ? 0.5 : 0);
    return kPlotLeft + (kPlotWidth * std::clamp(at / bars, 0.0, 1.0));
  }
};

/// Whether the summary and the target can be marked among the levels' values.
bool shares_their_scale(const Figure& figure) {
  return !counts_kinds(figure) && figure.summary != Summary::spread && figure.summary != Summary::total;
}

/// 1, 2 or 5 times a power of ten.
Value round_step(Value least) {
  for (Value power = 1;; power *= 10) {
    for (const Value factor : {1, 2, 5}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

Axis axis_for(const Tally& row) {
  const Figure& figure = row.figure();
  Value low = row.groups().begin()->first;
  Value high = row.groups().rbegin()->first;
  // A few outliers share the last bar, or they would squeeze the rest into the first.
  const Value bulk = row.percentile(99).value;
  if (figure.summary != Summary::most && bulk > low) high = std::min(high, bulk + ((bulk - low) / 2));
  for (const std::optional<Value>& limit : {figure.least, figure.most, figure.below}) {
    if (!limit || !shares_their_scale(figure)) continue;
    low = std::min(low, *limit);
    high = std::max(high, *limit);
  }
  Value grain = 0;
  for (const auto& group : row.groups()) grain = std::gcd(grain, group.first);
  grain = std::gcd(grain, game::audit::whole(1));

  Axis axis{.step = round_step(std::max(grain, ((high - low) / kMostBars) + 1))};
  axis.is_exact = axis.step == grain;
  axis.start = low - (((low % axis.step) + axis.step) % axis.step);
  axis.bars = std::max(kLeastBars, static_cast<int>((high - axis.start) / axis.step) + 1);
  return axis;
}

std::vector<Bar> bars_along(const Axis& axis, const Tally& row) {
  std::vector<Bar> bars;
  for (int i = 0; i < axis.bars; ++i) {
    const Value from = axis.start + (i * axis.step);
    const std::string label = spell(from, "");
    bars.push_back({label,
                    axis.is_exact ? label : fmt::format("{} to under {}", label, spell(from + axis.step, "")),
                    from / axis.step});
  }
  for (const auto& [value, group] : row.groups()) {
    const Value index = (value - axis.start) / axis.step;
    if (index >= axis.bars) bars.back().range = bars.back().label + " or more";
    bars[std::min<Value>(index, axis.bars - 1)].count += group.count;
  }
  return bars;
}

/// The commonest first.
std::vector<Bar> bars_by_kind(const Tally& row) {
  std::vector<std::int64_t> counts;
  for (const auto& group : row.groups()) counts.push_back(group.second.count);
  std::ranges::sort(counts, std::greater());
  counts.resize(std::min<std::size_t>(counts.size(), kMostBars));
  std::vector<Bar> bars;
  for (const std::int64_t count : counts) {
    const std::string rank = fmt::format("#{}", bars.size() + 1);
    bars.push_back({rank, "Kind " + rank, std::ssize(bars), count});
  }
  return bars;
}

std::string draw_bars(const std::vector<Bar>& bars, bool labels_middles) {
  const std::int64_t tallest = std::ranges::max(bars, {}, &Bar::count).count;
  const double width = kPlotWidth / static_cast<double>(bars.size());
  const Value label_every = round_step((std::ssize(bars) + kMostLabels - 1) / kMostLabels);
  std::string svg = fmt::format(
      R"(<path class="axis" d="M{0} {1}h{3}M{0} {2}h{3}"/>)"
      R"(<text class="count" x="{4}" y="{1}">{5}</text><text class="count" x="{4}" y="{2}">0</text>)",
      kPlotLeft, kPlotTop, kPlotBottom, kPlotWidth, kPlotLeft - 4, tallest);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const double x = kPlotLeft + (width * static_cast<double>(i));
    if (bars[i].steps_from_zero % label_every == 0) {
      svg += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", x + (labels_middles ? width / 2 : 0),
                         kPlotBottom + 16, bars[i].label);
    }
    if (bars[i].count == 0) continue;
    const double share = static_cast<double>(bars[i].count) / static_cast<double>(tallest);
    const double height = std::max(1.5, share * (kPlotBottom - kPlotTop));
    svg += fmt::format(
        R"(<rect class="bar" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}: {} of the levels</title></rect>)",
        x + 0.5, kPlotBottom - height, width - 1, height, bars[i].range, bars[i].count);
  }
  return svg;
}

std::string draw_target(const Axis& axis, const Figure& figure) {
  const std::optional<Value> ceiling = figure.most ? figure.most : figure.below;
  if (!figure.least && !ceiling) return "";
  const double left = figure.least ? axis.position_of(*figure.least) : kPlotLeft;
  const double right = ceiling ? axis.position_of(*ceiling) : kPlotLeft + kPlotWidth;
  return fmt::format(R"(<path class="target" d="M{:.1f} {}H{:.1f}V{}H{:.1f}z"/>)", left, kPlotTop, right,
                     kPlotBottom, left);
}

std::string draw_summary(const Axis& axis, const Tally& row) {
  const double x = axis.position_of(row.measured());
  return fmt::format(
      R"(<path class="summary" d="M{:.1f} {}V{}"/><text class="summary" x="{:.1f}" y="{}">{} {}</text>)", x,
      kPlotTop - 6, kPlotBottom, std::clamp(x, 70.0, 330.0), kPlotTop - 11, name_of(row.figure().summary),
      spell(row.measured(), ""));
}

std::string draw_plot(const Tally& row) {
  if (counts_kinds(row.figure())) return draw_bars(bars_by_kind(row), true);
  const Axis axis = axis_for(row);
  std::string bars = draw_bars(bars_along(axis, row), axis.is_exact);
  if (!shares_their_scale(row.figure())) return bars;
  return draw_target(axis, row.figure()) + bars + draw_summary(axis, row);
}

}  // namespace

std::string histogram_of(const Tally& row) {
  return fmt::format(
      R"(<svg class="histogram" viewBox="0 0 400 300" role="img" aria-label="Levels by value">{}</svg>)",
      draw_plot(row));
}

}  // namespace fairdelve::lab
