#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fairdelve::testing {

/// A program of this build: `program("server")` is `bin/fairdelve-server`.
std::filesystem::path program(std::string_view name);

/// A file or folder of the checkout, such as `source_path("docs/settings.md")`.
std::filesystem::path source_path(std::string_view name);

/// A program of the system. Throws if `PATH` has none of that name.
std::filesystem::path installed(std::string_view name);

/// This process's `PATH`, for a child that starts other programs.
std::string search_path();

}  // namespace fairdelve::testing
