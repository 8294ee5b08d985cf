#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fairdelve::server {

/// A page in Prometheus's text format. Names, labels and help are the program's own words, so none is
/// escaped.
class MetricsPage {
 public:
  void begin(std::string_view name, std::string_view type, std::string_view help);
  /// Of the metric begun last. `rest` is a suffix of its name, labels in braces, or both.
  void sample(std::string_view rest, double value);
  void gauge(std::string_view name, std::string_view help, double value);

  const std::string& text() const { return text_; }

 private:
  std::string name_;
  std::string text_;
};

/// A count for each of a fixed set of labels, so that every series is there from the start.
class Counters {
 public:
  explicit Counters(std::vector<std::string_view> labels)
      : labels_(std::move(labels)), counts_(labels_.size()) {}

  void add(std::string_view label);
  void write(MetricsPage& page, std::string_view name, std::string_view key, std::string_view help) const;

 private:
  std::vector<std::string_view> labels_;
  std::vector<std::atomic<std::uint64_t>> counts_;
};

class Histogram {
 public:
  void add(std::chrono::microseconds span);
  void write(MetricsPage& page, std::string_view name, std::string_view help) const;

 private:
  static constexpr std::array kBoundsMs{1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000};

  std::array<std::atomic<std::uint64_t>, kBoundsMs.size() + 1> counts_{};
  std::atomic<std::int64_t> sum_us_ = 0;
};

}  // namespace fairdelve::server
