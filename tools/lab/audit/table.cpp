#include <algorithm>

#include <fmt/format.h>

#include "tools/lab/audit/phrases.hpp"

namespace fairdelve::lab {
namespace {

using Widths = std::array<std::size_t, std::tuple_size_v<Cells>>;

std::size_t letter_count(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string aligned(const Cells& cells, const Widths& widths) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    line += cells[i] + std::string(widths[i] - letter_count(cells[i]) + 2, ' ');
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

}  // namespace

std::string as_table(const AuditReport& report) {
  std::vector<Cells> lines;
  for (const Section& section : report.sections()) {
    if (section.rows.empty()) continue;
    lines.emplace_back();
    lines.push_back(headings(section));
    for (const Tally& row : section.rows) {
      lines.emplace_back(cells_of(row, report.plan))[figure_column].insert(0, "  ");
    }
  }
  Widths widths{};
  for (const Cells& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], letter_count(cells[i]));
  }
  std::string text = fmt::format("Audit of {}, {}\n", subject_of(report.plan), scope_of(report.plan));
  for (const Cells& cells : lines) text += aligned(cells, widths);
  return text + fmt::format("\nTo see a level: {} --depth D SEED\n{}\n", level_command(report.plan),
                            conclusion_of(report));
}

}  // namespace fairdelve::lab
