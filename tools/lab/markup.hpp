#pragma once

#include <string>
#include <string_view>

namespace fairdelve::lab {

/// Plain text as it must be written in HTML or SVG, between tags or in an attribute.
std::string escaped(std::string_view text);

/// A page that needs no other file. `title` is plain text.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace fairdelve::lab
