#include "tools/lab/balance/plot.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "tools/lab/markup.hpp"

namespace fairdelve::lab {
namespace {

/// The plot, within a view of 560 by 320.
struct Frame {
  static constexpr double kLeft = 46;
  static constexpr double kRight = 500;
  static constexpr double kTop = 12;
  static constexpr double kBottom = 276;

  const Plot& plot;

  double x_of(std::size_t index) const {
    return kLeft +
           ((kRight - kLeft) * (plot.xs[index] - plot.xs.front()) / (plot.xs.back() - plot.xs.front()));
  }
  double y_of(double value) const { return kBottom - ((kBottom - kTop) * value / plot.top); }
  std::string point(std::size_t index, double value) const {
    return fmt::format("{:.1f},{:.1f} ", x_of(index), y_of(value));
  }
  std::string label(double value) const {
    return plot.is_share ? fmt::format("{:.3g}%", 100 * value) : fmt::format("{:.3g}", value);
  }
  std::string rule(std::string_view kind, double value) const {
    return fmt::format(R"(<path class="{}" d="M{} {:.1f}H{}"/>)", kind, kLeft, y_of(value), kRight);
  }
};

std::string axes_of(const Frame& frame) {
  const Plot& plot = frame.plot;
  const int bands = plot.is_share ? 5 : 6;
  std::string svg;
  for (int band = 0; band <= bands; ++band) {
    const double value = plot.top * band / bands;
    svg += frame.rule("grid", value) + fmt::format(R"(<text class="left" x="{}" y="{:.1f}">{}</text>)",
                                                   Frame::kLeft - 8, frame.y_of(value), frame.label(value));
  }
  if (!plot.is_share) svg += frame.rule("mark", 1);
  for (std::size_t i = 0; i < plot.xs.size(); ++i) {
    svg +=
        fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", frame.x_of(i), Frame::kBottom + 18, plot.xs[i]);
  }
  return svg + fmt::format(R"(<text x="{}" y="{}">{}</text>)", (Frame::kLeft + Frame::kRight) / 2,
                           Frame::kBottom + 38, plot.x_title);
}

std::string line_of(const Frame& frame, std::size_t player, double name_y) {
  const std::vector<Estimate>& line = frame.plot.lines.at(player);
  std::string middle;
  std::string upper;
  std::string lower;
  std::string dots;
  for (std::size_t i = 0; i < line.size(); ++i) {
    middle += frame.point(i, line[i].value);
    upper += frame.point(i, line[i].high);
    lower.insert(0, frame.point(i, line[i].low));
    dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"><title>{}</title></circle>)", frame.x_of(i),
                        frame.y_of(line[i].value), frame.label(line[i].value));
  }
  return fmt::format(
      R"(<g class="{0}"><polygon points="{1}{2}"/><polyline points="{3}"/>{4}<text class="name" x="{5}" y="{6:.1f}">{0}</text></g>)",
      kPlayerNames.at(player), upper, lower, middle, dots, Frame::kRight + 8, name_y);
}

}  // namespace

std::string figure_of(const Plot& plot) {
  constexpr double kNameHeight = 13;
  const Frame frame{plot};
  const auto end_y = [&](std::size_t player) { return frame.y_of(plot.lines.at(player).back().value); };
  std::array<std::size_t, kPlayers.size()> from_the_top{};
  std::iota(from_the_top.begin(), from_the_top.end(), 0);
  std::ranges::sort(from_the_top, {}, [&](std::size_t player) { return std::pair(end_y(player), player); });

  std::string svg = axes_of(frame);
  double name_y = -kNameHeight;
  for (const std::size_t player : from_the_top) {
    name_y = std::max(end_y(player), name_y + kNameHeight);
    svg += line_of(frame, player, name_y);
  }
  return fmt::format(
      R"(<figure><figcaption>{0}</figcaption><svg class="plot" viewBox="0 0 560 320" role="img" aria-label="{0}">{1}</svg></figure>)",
      escaped(plot.title), svg);
}

}  // namespace fairdelve::lab
