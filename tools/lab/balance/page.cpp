#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/core.h>

#include "game/rules/generator.hpp"
#include "tools/lab/balance/plot.hpp"
#include "tools/lab/balance/report.hpp"
#include "tools/lab/markup.hpp"

namespace fairdelve::lab {
namespace {

/// The plot of returns ends at a multiple of it, so that its six bands have round labels.
constexpr double kReturnGrid = 0.6;

/// A phone puts the interval on a line of its own.
std::string cell_html(std::string_view cell) {
  const std::size_t bracket = cell.find('(');
  if (bracket == std::string_view::npos) return escaped(cell);
  return fmt::format("{}<small>{}</small>", escaped(cell.substr(0, bracket)), escaped(cell.substr(bracket)));
}

std::string sheet_of(std::string_view kind, const std::vector<Row>& rows) {
  std::string html;
  for (const Row& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", cell_html(cell));
    }
    html += "</tr>\n";
  }
  return fmt::format(R"(<div class="sheet {}"><table>{}</table></div>)", kind, html);
}

std::string alarm_of(const std::string& warning) {
  return warning.empty() ? ""
                         : fmt::format(R"(<p class="conclusion miss">Warning: {}</p>)", escaped(warning));
}

/// The house's win rate beside the player's return.
std::string plots_of(std::string_view x_title, const std::vector<int>& xs,
                     const std::function<Figures(Player, std::size_t)>& figures_at) {
  Plot rate{.title = "House win rate", .x_title = x_title, .xs = xs, .is_share = true};
  Plot paid{.title = "Return to player; above the dotted line the house loses", .x_title = x_title, .xs = xs};
  for (std::size_t line = 0; line < kPlayers.size(); ++line) {
    for (std::size_t i = 0; i < xs.size(); ++i) {
      const Figures figures = figures_at(kPlayers.at(line), i);
      rate.lines.at(line).push_back(figures.house_win_rate);
      paid.lines.at(line).push_back(figures.return_to_player);
      paid.top = std::max(paid.top, kReturnGrid * std::ceil(figures.return_to_player.high / kReturnGrid));
    }
  }
  return fmt::format(R"(<div class="plots">{}{}</div>)", figure_of(rate), figure_of(paid));
}

std::string depth_plots(std::span<const Balance> depths) {
  std::vector<int> levels;
  for (const Balance& balance : depths) levels.push_back(balance.rules->max_depth);
  return plots_of("Levels", levels, [&](Player player, std::size_t i) { return depths[i].figures(player); });
}

std::string pace_plots(const Balance& balance) {
  std::vector<int> paces;
  for (int slower_ms = 0; slower_ms <= 900; slower_ms += 100) {
    paces.push_back(balance.rules->move_cooldown_ms + slower_ms);
  }
  return plots_of("Milliseconds a move", paces, [&](Player player, std::size_t i) {
    return figures_of(balance.runs_of(player), *balance.rules, player,
                      {paces[i], balance.sampling.timing_of(player, *balance.rules).linger_ms});
  });
}

constexpr std::string_view kBalanceBody = R"html(<p>{}.</p>
<details class="rules"><summary>All the rules</summary><code>{}</code></details>
{}{}
<p>{}</p>
<p>Brackets and bands are 95% intervals. {}</p>
<h2>Against depth</h2>
<p>Each player at its own pace.</p>
{}
<h2>Against pace</h2>
<p>The same games, played from the cooldown on ever more slowly.</p>
{}
)html";

}  // namespace

std::string as_html(const Balance& balance, std::span<const Balance> depths,
                    std::span<const Pairing> pairings) {
  std::string body =
      fmt::format(kBalanceBody, escaped(setting_of(*balance.rules)), escaped(rules_text(*balance.rules)),
                  alarm_of(warning_of(balance)), sheet_of("players", rows_of(balance)),
                  ceiling_text(*balance.rules), kOneGeneratorOnly, depth_plots(depths), pace_plots(balance));
  if (!pairings.empty()) {
    body += fmt::format(
        "<h2>Presets by chains</h2><p>The house win rate, its interval, and the return.</p>{}{}\n",
        alarm_of(warning_of(pairings)), sheet_of("pairings", rows_of(pairings)));
  }
  return html_page(fmt::format("Balance of {}", balance.rules->generator->name), body);
}

}  // namespace fairdelve::lab
