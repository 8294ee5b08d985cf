#pragma once

#include <string>
#include <string_view>

namespace fairdelve::lab {

/// Plain text as it must be written in HTML or SVG, between tags or in an attribute.
std::string escaped(std::string_view text);

}  // namespace fairdelve::lab
