#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fairdelve::testing {

/// A new, empty folder that is deleted with all that it holds.
class TempFolder {
 public:
  TempFolder() : TempFolder(std::filesystem::temp_directory_path()) {}
  /// Where a sync costs nothing, if the system has such a place.
  static TempFolder in_memory();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes or replaces a file, and the folders above it. Returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
  std::string read(const std::filesystem::path& name) const;

 private:
  explicit TempFolder(const std::filesystem::path& parent);

  std::filesystem::path path_;
};

}  // namespace fairdelve::testing
