#include "base/progress.hpp"

#include <cstdio>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

namespace fairdelve::base {

ProgressBar::ProgressBar(std::size_t total, std::string_view things)
    : total_(total), things_(things), is_shown_(::isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (is_shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::advance(std::size_t count) {
  constexpr std::size_t kWidth = 40;
  const std::size_t before = done_ * 100 / total_;
  done_ += count;
  const std::size_t percentage = done_ * 100 / total_;
  if (!is_shown_ || (percentage == before && done_ > count)) return;
  const std::string bar(done_ * kWidth / total_, '#');
  std::fputs(fmt::format("\r[{:.<{}}] {:3}% of {} {}", bar, kWidth, percentage, total_, things_).c_str(),
             stderr);
}

}  // namespace fairdelve::base
