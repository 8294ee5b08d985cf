#include "tools/lab/markup.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

}  // namespace fairdelve::lab
