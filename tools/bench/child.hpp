#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/descriptor.hpp"

namespace fairdelve::bench {

/// A program that this one has started, and whose output it reads. Destroying it kills the program.
class Child {
 public:
  /// The first word is looked for on the PATH. Throws if it can't be started.
  explicit Child(std::vector<std::string> words);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// All of its output. Throws unless it succeeds.
  std::string finish();
  /// Throws if its output ends first.
  void read_until(std::string_view text);

  double seconds() const { return std::chrono::duration<double>(read_at_ - began_).count(); }
  /// As last seen while its output was read.
  double most_resident_bytes() const { return most_resident_bytes_; }

 private:
  bool read_more();

  std::string name_;
  int pid_ = 0;
  base::Descriptor pipe_;
  std::string output_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point read_at_;
  double most_resident_bytes_ = 0;
};

}  // namespace fairdelve::bench
