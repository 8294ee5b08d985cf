#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace fairdelve::base {

// Each throws InputError with the cause alone, such as "No such file or directory". The caller knows best
// what to call the file.

/// Stops reading, and throws, as soon as there is more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);
std::string read_standard_input(std::size_t max_bytes);

enum class Readers : std::uint8_t { owner, anyone };

/// Makes a file that is on disk whole or not at all, even after a crash. Never replaces one.
void write_new_file(const std::filesystem::path& path, std::string_view bytes, Readers readers);

/// Gives a file its new bytes whole or not at all. It keeps its owner, who alone may then read it.
void replace_private_file(const std::filesystem::path& path, std::string_view bytes);

/// Puts a finished file on disk and renames it. Never replaces one.
void publish_file(const std::filesystem::path& draft, const std::filesystem::path& path);
/// An unused name beside `path`.
std::filesystem::path draft_beside(const std::filesystem::path& path);

/// "CALLED: can't use PATH: CAUSE", where `called` is the setting, flag or command that named it.
InputError unusable(std::string_view called, const std::filesystem::path& path, std::string_view cause);

/// Makes it and its parents, unless it is there or is the current one, and tells whether it did. Throws
/// `unusable`.
bool make_folder(std::string_view called, const std::filesystem::path& folder);

/// "it is larger than 16 MiB"
std::string too_large(std::size_t max_bytes);

}  // namespace fairdelve::base
