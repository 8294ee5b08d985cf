#include "server/metrics/instruments.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"

namespace fairdelve::server {

void MetricsPage::begin(std::string_view name, std::string_view type, std::string_view help) {
  name_ = name;
  text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

void MetricsPage::sample(std::string_view rest, double value) {
  text_ += fmt::format("{}{} {}\n", name_, rest, value);
}

void MetricsPage::gauge(std::string_view name, std::string_view help, double value) {
  begin(name, "gauge", help);
  sample("", value);
}

void Counters::add(std::string_view label) {
  const auto found = std::ranges::find(labels_, label);
  base::expect(found != labels_.end(), "a counter has no such label");
  ++counts_[found - labels_.begin()];
}

void Counters::write(MetricsPage& page, std::string_view name, std::string_view key,
                     std::string_view help) const {
  page.begin(name, "counter", help);
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    page.sample(fmt::format(R"({{{}="{}"}})", key, labels_[i]), static_cast<double>(counts_[i]));
  }
}

void Histogram::add(std::chrono::microseconds span) {
  const auto span_ms = std::chrono::ceil<std::chrono::milliseconds>(span).count();
  ++counts_.at(std::ranges::lower_bound(kBoundsMs, span_ms) - kBoundsMs.begin());
  sum_us_ += span.count();
}

void Histogram::write(MetricsPage& page, std::string_view name, std::string_view help) const {
  page.begin(name, "histogram", help);
  double count = 0;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    count += static_cast<double>(counts_.at(i));
    const std::string bound = i < kBoundsMs.size() ? fmt::format("{}", kBoundsMs.at(i) / 1e3) : "+Inf";
    page.sample(fmt::format(R"(_bucket{{le="{}"}})", bound), count);
  }
  page.sample("_sum", static_cast<double>(sum_us_) / 1e6);
  page.sample("_count", count);
}

}  // namespace fairdelve::server
