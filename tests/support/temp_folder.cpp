#include "tests/support/temp_folder.hpp"

#include <fstream>
#include <limits>

#include <unistd.h>

#include "base/cipher.hpp"
#include "base/error.hpp"
#include "base/file.hpp"

namespace fairdelve::testing {

TempFolder TempFolder::in_memory() {
  const std::filesystem::path memory = "/dev/shm";
  return ::access(memory.c_str(), W_OK) == 0 ? TempFolder(memory) : TempFolder();
}

TempFolder::TempFolder(const std::filesystem::path& parent)
    : path_(parent / ("fairdelve-test-" + base::random_hex(8))) {
  base::expect(std::filesystem::create_directory(path_), "the temporary folder exists already");
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream stream(file, std::ios::binary);
  stream << bytes << std::flush;
  base::expect(stream.good(), "a test's file could not be written");
  return file;
}

std::string TempFolder::read(const std::filesystem::path& name) const {
  return base::read_file(path_ / name, std::numeric_limits<std::size_t>::max());
}

}  // namespace fairdelve::testing
