#include "tools/lab/picture/svg.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "tools/lab/markup.hpp"
#include "tools/lab/picture/paths.hpp"

namespace fairdelve::lab {
namespace {

constexpr int kMargin = 12;
constexpr int kTextLine = 20;
/// Enough for a caption, however small the level.
constexpr int kLeastPanelWidth = 230;
/// A guess that is wide enough for any sans-serif font of 11 units.
constexpr int kLetterWidth = 7;

std::string spell_style(const Style& style) {
  std::string text;
  for (const auto& [name, value] : style.attributes()) {
    text += fmt::format(R"({}="{}" )", name, escaped(value));
  }
  return text;
}

/// A viewport of its own cuts off a long caption.
std::string draw_panel(const Panel& panel, game::Rect place) {
  return fmt::format(R"(<svg x="{}" y="{}" width="{}" height="{}"><text y="13" fill="#f1e9da">{}</text>)"
                     R"svg(<g transform="translate(0 {})">{}</g></svg>)svg"
                     "\n",
                     place.x, place.y, place.w, place.h, escaped(panel.caption), kTextLine,
                     panel.picture.groups());
}

/// Lays the entries out in lines from the area's top, and gives it the height that they need.
std::string draw_legend(const Legend& legend, game::Rect& area) {
  std::string svg;
  int x = 0;
  area.h = kTextLine;
  for (const Mark& entry : legend.entries()) {
    const int width = kTextLine + (kLetterWidth * static_cast<int>(entry.label.size()));
    if (x > 0 && x + width > area.w) {
      x = 0;
      area.h += kTextLine;
    }
    svg += fmt::format(R"svg(<g transform="translate({} {})">{}<text x="11" y="4">{}</text></g>)svg",
                       area.x + x + 7, area.y + area.h - (kTextLine / 2), swatch_of(entry),
                       escaped(entry.label));
    x += width + 4;
  }
  return fmt::format("<g class=\"legend\" fill=\"#aca3b8\">{}</g>\n", svg);
}

}  // namespace

std::string Picture::groups() const {
  std::string svg;
  for (auto mark = marks.begin(); mark != marks.end();) {
    const std::string_view layer = mark->layer;
    svg += fmt::format(R"(<g class="{}">)", layer);
    for (; mark != marks.end() && mark->layer == layer; ++mark) {
      svg += fmt::format(R"(<path {}d="{}"><title>{}</title></path>)", spell_style(mark->style), mark->path,
                         escaped(mark->label));
    }
    svg += "</g>";
  }
  return svg;
}

Picture picture_of(const Scene& scene, const LayerChoice& chosen) {
  Picture picture{scene.level.bounds().w * kTileSide, scene.level.bounds().h * kTileSide};
  for (const Layer* layer : chosen) {
    for (Mark& mark : layer->draw(scene)) {
      mark.layer = layer->name;
      if (!mark.path.empty()) picture.marks.push_back(std::move(mark));
    }
  }
  return picture;
}

void Legend::add(const Picture& picture) {
  for (const Mark& mark : picture.marks) {
    if (std::ranges::find(entries_, mark.label, &Mark::label) != entries_.end()) continue;
    entries_.push_back({mark.label, mark.style, mark.swatch, "", mark.rank, mark.layer});
  }
  std::ranges::sort(entries_, {}, [](const Mark& entry) {
    return std::tuple(std::ranges::find(layers(), entry.layer, &Layer::name), entry.rank, entry.swatch,
                      std::string_view(entry.label));
  });
}

std::string swatch_of(const Mark& entry) {
  return fmt::format(R"(<path {}d="M0 0{}"/>)", spell_style(entry.style), entry.swatch);
}

std::string sheet_of(std::span<const Panel> panels) {
  game::Rect cell{.w = kLeastPanelWidth};
  Legend legend;
  for (const Panel& panel : panels) {
    cell.w = std::max(cell.w, panel.picture.width);
    legend.add(panel.picture);
  }
  const auto columns = static_cast<int>(std::ceil(std::sqrt(panels.size())));
  const int width = kMargin + (columns * (cell.w + kMargin));

  std::string body;
  for (int i = 0; i < std::ssize(panels); ++i) {
    if (i % columns == 0) {
      cell.y += cell.h + kMargin;
      cell.h = 0;
    }
    cell.x = kMargin + (i % columns * (cell.w + kMargin));
    cell.h = std::max(cell.h, panels[i].picture.height + kTextLine);
    body += draw_panel(panels[i], cell);
  }
  game::Rect below{kMargin, cell.y + cell.h + (kMargin / 2), width - (2 * kMargin), 0};
  body += draw_legend(legend, below);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" font-size="11"><path fill="#0b0910" d="M0 0H{0}V{1}H0z"/>)"
      "\n{2}</svg>\n",
      width, below.y + below.h + (kMargin / 2), body);
}

}  // namespace fairdelve::lab
