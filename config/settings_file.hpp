#pragma once

#include <filesystem>
#include <string>

#include "base/file.hpp"
#include "base/text.hpp"

namespace fairdelve::config {

/// A file that a person wrote, as UTF-8 however it was saved. Throws InputError with the cause alone.
inline std::string read_settings_file(const std::filesystem::path& path) {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 20;
  return base::decode_text(base::read_file(path, kMaxBytes));
}

}  // namespace fairdelve::config
