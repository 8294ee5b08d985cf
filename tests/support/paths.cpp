#include "tests/support/paths.hpp"

#include <cstdlib>

namespace fairdelve::testing {

std::filesystem::path program(std::string_view name) {
  return std::filesystem::path(FAIRDELVE_BUILD_FOLDER) / "bin" / ("fairdelve-" + std::string(name));
}

std::filesystem::path source_path(std::string_view name) {
  return std::filesystem::path(FAIRDELVE_SOURCE_FOLDER) / name;
}

std::string search_path() {
  const char* path = std::getenv("PATH");
  return path == nullptr ? "/usr/bin:/bin" : path;
}

}  // namespace fairdelve::testing
