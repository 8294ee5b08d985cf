#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fairdelve::web {

/// Nothing inline, nothing from another host, and no way to turn a string into markup.
inline constexpr std::string_view kContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "trusted-types 'none'";

struct File {
  std::string_view content_type;
  std::string body;
  bool never_changes = false;
};

/// `pages/NAME.html`, filled in. The title stays text.
File page(std::string_view name, std::string_view title = {});

/// The file at `/static/VERSION/NAME`. Pages name the version, so a browser may keep a file for good and
/// still never mixes two releases.
std::optional<File> static_file(std::string_view url_path);

}  // namespace fairdelve::web
