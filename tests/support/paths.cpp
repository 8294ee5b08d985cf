#include "tests/support/paths.hpp"

#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace fairdelve::testing {

std::filesystem::path program(std::string_view name) {
  return std::filesystem::path(FAIRDELVE_BUILD_FOLDER) / "bin" / ("fairdelve-" + std::string(name));
}

std::filesystem::path source_path(std::string_view name) {
  return std::filesystem::path(FAIRDELVE_SOURCE_FOLDER) / name;
}

std::filesystem::path installed(std::string_view name) {
  std::istringstream folders(search_path());
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::filesystem::path path = std::filesystem::path(folder) / name; exists(path)) return path;
  }
  throw std::runtime_error("install " + std::string(name) + ", as scripts/test does");
}

std::string search_path() {
  const char* path = std::getenv("PATH");
  return path == nullptr ? "/usr/bin:/bin" : path;
}

}  // namespace fairdelve::testing
