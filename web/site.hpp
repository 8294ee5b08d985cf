#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fairdelve::web {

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
