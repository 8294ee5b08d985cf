#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/lab/picture/layers.hpp"

namespace fairdelve::lab {

/// A level as SVG. It has no id and no style sheet, so any number of them can share a page.
struct Picture {
  int width = 0;
  int height = 0;
  Marks marks;  ///< From the bottom up. None is empty.

  /// One for each layer that has anything to show.
  std::string groups() const;
};

Picture picture_of(const Scene& scene, const LayerChoice& chosen = choose_layers());

/// Explains what some pictures show, and nothing else.
class Legend {
 public:
  void add(const Picture& picture);
  const std::vector<Mark>& entries() const { return entries_; }

 private:
  std::vector<Mark> entries_;
};

/// An entry's symbol, around the origin.
std::string swatch_of(const Mark& entry);

struct Panel {
  std::string caption;  ///< Plain text.
  Picture picture;
};

/// A whole SVG file: the panels in a grid, above one legend.
std::string sheet_of(std::span<const Panel> panels);

}  // namespace fairdelve::lab
