#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace fairdelve::fuzz {

/// For a parser that opens its own file.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : file_(::memfd_create("input", 0)) {
    base::expect(::write(file_.number(), bytes.data(), bytes.size()) == std::ssize(bytes),
                 "no room for a file");
  }

  std::string path() const { return fmt::format("/proc/self/fd/{}", file_.number()); }

 private:
  base::Descriptor file_;
};

}  // namespace fairdelve::fuzz
