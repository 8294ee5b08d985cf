#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fairdelve::base {

std::string to_base64(std::string_view bytes);

/// Nothing unless `text` is just what `to_base64` writes.
std::optional<std::string> from_base64(std::string_view text);

/// Reads the unpadded form with `-` and `_`. Nothing for any other text.
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace fairdelve::base
