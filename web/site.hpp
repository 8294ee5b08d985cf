#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fairdelve::web {

enum class Encoding : bool { plain, gzip };

struct File {
  std::string_view content_type;
  std::string body;
  bool never_changes = false;
  bool is_gzipped = false;
  std::string_view
      own_policy;       ///< The Content-Security-Policy of a page that needs another than the usual one.
  std::string framers;  ///< As in Site.
};

/// The operator's own site.
struct Site {
  std::string name = "fairdelve";
  std::string url;      ///< Empty if there is none to lead back to.
  std::string framers;  ///< The origins that may frame the pages, with spaces between.
};

/// `pages/NAME.html`, filled in for a request to that path. Its links are relative, so it works under any
/// prefix. The title stays text.
File page(std::string_view name, std::string_view url_path, const Site& site = {},
          std::string_view title = {});

/// The file at `/static/VERSION/NAME`. Pages name the version, so a browser may keep a file for good and
/// still never mixes two releases.
std::optional<File> static_file(std::string_view url_path, Encoding encoding = Encoding::plain);

/// fairdelve-verify.html
File standalone_verifier(Encoding encoding);

}  // namespace fairdelve::web
