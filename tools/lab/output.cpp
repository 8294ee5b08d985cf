#include "tools/lab/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <numeric>
#include <system_error>
#include <vector>

#include "base/parallel.hpp"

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

}  // namespace fairdelve::lab
