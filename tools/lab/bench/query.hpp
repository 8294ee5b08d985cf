#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace fairdelve::lab {

using Query = std::map<std::string, std::string, std::less<>>;

/// Reads `NAME=VALUE&...` as a browser encodes it. Throws InputError for a broken escape or a repeated name.
Query parse_query(std::string_view text);

}  // namespace fairdelve::lab
