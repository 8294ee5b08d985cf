#pragma once

#include <cstddef>
#include <string_view>

namespace fairdelve::base {

/// A bar on standard error, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  ProgressBar(std::size_t total, std::string_view things);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// One thread at a time.
  void advance(std::size_t count = 1);

 private:
  std::size_t total_;
  std::string_view things_;
  std::size_t done_ = 0;
  bool is_shown_;
};

}  // namespace fairdelve::base
