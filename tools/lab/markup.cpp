#include "tools/lab/markup.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "tools/lab/page_style.hpp"

namespace fairdelve::lab {

std::string escaped(std::string_view text) {
  using Escape = std::pair<std::string_view, std::string_view>;
  // XML has no way at all to write the last two.
  constexpr std::array escapes{Escape{"&", "&amp;"},
                               Escape{"<", "&lt;"},
                               Escape{">", "&gt;"},
                               Escape{"\"", "&quot;"},
                               Escape{"'", "&#39;"},
                               Escape{"\xEF\xBF\xBE", "&#xFFFD;"},
                               Escape{"\xEF\xBF\xBF", "&#xFFFD;"}};
  std::string safe;
  while (!text.empty()) {
    const auto found =
        std::ranges::find_if(escapes, [&](const Escape& escape) { return text.starts_with(escape.first); });
    const auto [plain, written] =
        found == escapes.end() ? Escape{text.substr(0, 1), text.substr(0, 1)} : *found;
    safe += written;
    text.remove_prefix(plain.size());
  }
  return safe;
}

std::string html_page(std::string_view title, std::string_view body) {
  constexpr std::string_view kPage = R"html(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)html";
  return fmt::format(kPage, escaped(title), kPageStyle, body);
}

}  // namespace fairdelve::lab
