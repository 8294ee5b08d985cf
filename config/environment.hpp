#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace fairdelve::config {

struct Variable {
  std::string value;
  std::string file;  ///< The `.env` file that it came from. Empty for a real variable.
  int line = 0;      ///< In that file. It is for messages, and makes no variable another.

  bool operator==(const Variable& other) const { return value == other.value && file == other.file; }
};

/// Variables by name. An empty value counts as unset.
using Environment = std::map<std::string, Variable, std::less<>>;

/// Null if it is unset.
const Variable* find_set(const Environment& environment, std::string_view name);

/// The real variables over those of the file, but for those that link containers. Throws InputError, naming
/// the file and the line.
Environment read_environment(const std::optional<std::filesystem::path>& env_file);

/// Reads `NAME=value` lines, with optional `export`, quotes and comments. Nothing is expanded, and the last
/// of two equal names wins, as in a shell.
Environment parse_env_file(std::string_view text, const std::string& file);

}  // namespace fairdelve::config
