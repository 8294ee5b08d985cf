#include "tools/lab/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <system_error>
#include <vector>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace fairdelve::lab {

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) == EOF) {
    throw std::system_error(errno, std::generic_category(), "can't write the output");
  }
}

void print_in_order(std::size_t count, const std::function<std::string(std::size_t)>& text_of) {
  // Batches bound the memory, and let a reader start before the end.
  constexpr std::size_t kBatch = 1024;
  for (std::size_t first = 0; first < count; first += kBatch) {
    std::vector<std::string> texts(std::min(kBatch, count - first));
    base::parallel_for(texts.size(), [&](std::size_t i) { texts[i] = text_of(first + i); });
    print(std::accumulate(texts.begin(), texts.end(), std::string()));
  }
}

std::string in_columns(const std::vector<Row>& rows) {
  const auto letter_count = [](std::string_view utf8) -> std::size_t {
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
  };
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], letter_count(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += row[i] + std::string(widths[i] - letter_count(row[i]) + 2, ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

ReportFile::ReportFile(std::optional<std::string> path) : path_(std::move(path)) {
  if (path_ && !std::ofstream(*path_, std::ios::app)) throw base::InputError(cant_write());
}

void ReportFile::write(const std::function<std::string()>& make_page) const {
  if (!path_) return;
  const std::string page = make_page();
  std::ofstream file(*path_, std::ios::binary);
  file << page;
  file.close();
  if (!file) throw std::runtime_error(cant_write());
}

std::string ReportFile::cant_write() const {
  const std::string cause = std::generic_category().message(errno);
  return fmt::format("can't write the report {}: {}", base::quote(path_.value_or("")), cause);
}

}  // namespace fairdelve::lab
