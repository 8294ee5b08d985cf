#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tools/lab/picture/mark.hpp"

namespace fairdelve::lab {

struct Layer {
  std::string_view name;  ///< The class of its group, by which a page can hide it.
  std::string_view title;
  Marks (*draw)(const Scene&);
  bool is_usual = true;  ///< The others are drawn only if asked for.
};

using LayerChoice = std::vector<const Layer*>;

/// From the bottom up.
std::span<const Layer> layers();

/// The usual layers, changed by a list such as "steps,distance,no-line". Throws InputError for a wrong name.
LayerChoice choose_layers(std::string_view changes = {});

}  // namespace fairdelve::lab
