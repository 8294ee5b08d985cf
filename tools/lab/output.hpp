#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fairdelve::lab {

/// Throws if standard output does not take it all.
void print(const std::string& text);

/// Prints `text_of(0)` to `text_of(count - 1)` in order, and works them out on all cores.
void print_in_order(std::size_t count, const std::function<std::string(std::size_t)>& text_of);

using Row = std::vector<std::string>;
/// A line for each row, with its cells aligned to the left.
std::string in_columns(const std::vector<Row>& rows);

/// The file of `--html`. It is tried first, so that a mistyped folder doesn't cost a long wait, and an older
/// report stays until the new one is ready.
class ReportFile {
 public:
  /// Throws InputError.
  explicit ReportFile(std::optional<std::string> path);

  /// Does nothing if there is no path.
  void write(const std::function<std::string()>& make_page) const;

 private:
  std::string cant_write() const;

  std::optional<std::string> path_;
};

}  // namespace fairdelve::lab
