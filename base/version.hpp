#pragma once

#include <string>
#include <string_view>

namespace fairdelve::base {

/// What a program prints for `--version`.
std::string version_line(std::string_view program);

}  // namespace fairdelve::base
