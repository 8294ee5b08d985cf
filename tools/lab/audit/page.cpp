#include <fmt/core.h>

#include "tools/lab/audit/histogram.hpp"
#include "tools/lab/audit/phrases.hpp"
#include "tools/lab/markup.hpp"
#include "tools/lab/picture/svg.hpp"

namespace fairdelve::lab {
namespace {

/// An invariant that always held, or a retry that never happened, has nothing to show.
bool has_card(const Section& section, const Tally& row) {
  return row.count() > 0 && (section.key == "figures" || has_worst(row));
}

std::string card_id(const Section& section, const Tally& row) {
  return fmt::format("{}-{}", section.key, &row - section.rows.data() + 1);
}

std::string verdict_badge(const Tally& row, const Cells& cells) {
  return fmt::format(R"(<span class="{}">{}</span>)", name_of(row.verdict()), cells[verdict_column]);
}

Cells escaped_cells(const Tally& row, const AuditPlan& plan) {
  Cells cells = cells_of(row, plan);
  for (std::string& cell : cells) cell = escaped(cell);
  return cells;
}

std::string table_part(const Section& section, const AuditPlan& plan) {
  std::string html = "<tbody><tr>";
  for (const std::string& heading : headings(section)) html += fmt::format("<th>{}</th>", heading);
  html += "</tr>\n";
  for (const Tally& row : section.rows) {
    Cells cells = escaped_cells(row, plan);
    if (has_card(section, row)) {
      cells[figure_column] =
          fmt::format(R"(<a href="#{}">{}</a>)", card_id(section, row), cells[figure_column]);
    }
    cells[figure_column] += fmt::format("<small>{}</small>", cells[summary_column]);
    cells[verdict_column] = verdict_badge(row, cells);
    cells[worst_column] = fmt::format("<code>{}</code>", cells[worst_column]);
    html += "<tr>";
    for (const std::string& cell : cells) html += fmt::format("<td>{}</td>", cell);
    html += "</tr>\n";
  }
  return html + "</tbody>";
}

/// The audit keeps no level, so this deals it again.
std::string level_figure(std::string_view title, const Example& example, const Figure& figure,
                         const AuditPlan& plan, Legend& legend) {
  game::Deal dealt = plan.deal(example.sample);
  const Picture picture = picture_of({std::move(dealt.floor.level), std::move(dealt.solved_line)});
  legend.add(picture);
  const std::string value = counts_kinds(figure) ? "" : ": " + spell(example.value, figure.unit);
  return fmt::format(
      R"(<figure><figcaption>{0}{1} <code>{2}</code></figcaption>)"
      R"(<svg viewBox="0 0 {3} {4}" preserveAspectRatio="xMinYMin" role="img" aria-label="{0}">{5}</svg></figure>)",
      title, escaped(value), escaped(level_arguments(plan, example.sample)), picture.width, picture.height,
      picture.groups());
}

std::string card(const Section& section, const Tally& row, const AuditPlan& plan, Legend& legend) {
  const Cells cells = escaped_cells(row, plan);
  const std::string target = cells[target_column].empty() ? "" : " &middot; target " + cells[target_column];
  std::string levels = "<p>Every level has the same value, so none is the median or the worst.</p>";
  if (has_worst(row)) {
    levels = level_figure("Median level", row.percentile(50), row.figure(), plan, legend);
    levels += level_figure("Worst level", row.worst(), row.figure(), plan, legend);
  }
  return fmt::format(R"(<article id="{}"><h3>{}</h3><p>{} {}{} &middot; {}</p>)"
                     "<div><figure><figcaption>{} levels, by {}</figcaption>{}</figure>{}</div></article>\n",
                     card_id(section, row), cells[figure_column], cells[summary_column] + ':',
                     cells[measured_column], target, verdict_badge(row, cells), row.count(),
                     counts_kinds(row.figure()) ? "kind" : "value", histogram_of(row), levels);
}

std::string legend_list(const Legend& legend) {
  std::string html;
  for (const Mark& entry : legend.entries()) {
    html += fmt::format(R"(<li><svg viewBox="-9 -9 18 18" aria-hidden="true">{}</svg>{}</li>)",
                        swatch_of(entry), escaped(entry.label));
  }
  return html;
}

constexpr std::string_view kAuditBody = R"html(<p>{0}.</p>
<p class="rules"><code>{7}</code></p>
<p class="conclusion {1}">{2}</p>
<div class="sheet audit"><table>{3}</table></div>
<p>To see a level: <code>{4} --depth D SEED</code>, under the same settings.
In a histogram, the green band is the target and the gold line is the measured value.</p>
<section>{6}<ul class="legend">{5}</ul></section>
)html";

}  // namespace

std::string as_html(const AuditReport& report) {
  const AuditPlan& plan = report.plan;
  Legend legend;
  std::string table;
  std::string details;
  for (const Section& section : report.sections()) {
    if (!section.rows.empty()) table += table_part(section, plan);
    std::string cards;
    for (const Tally& row : section.rows) {
      if (has_card(section, row)) cards += card(section, row, plan, legend);
    }
    if (!cards.empty()) details += fmt::format("<h2>{}</h2>\n{}", section.title, cards);
  }
  const Verdict verdict = report.findings.count_misses() == 0 ? Verdict::met : Verdict::missed;
  return html_page("Audit of " + subject_of(plan),
                   fmt::format(kAuditBody, escaped(scope_of(plan)), name_of(verdict), conclusion_of(report),
                               table, escaped(level_command(plan)), legend_list(legend), details,
                               escaped(measured_rules_of(plan))));
}

}  // namespace fairdelve::lab
